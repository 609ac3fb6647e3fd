#include "ui/charts/timing_sheets.h"

#include <fmt/format.h>

#include "compute/core/text.h"
#include "ui/charts/record_labels.h"

namespace gx::ui {
namespace {

using Cells = std::vector<std::vector<std::string>>;

std::string number(std::optional<double> value, double unit = 1) {
  if (!value || *value <= 0) return {};
  const double scaled = *value / unit;
  return fmt::format("{:.{}f}", scaled,
                     std::clamp(3 - static_cast<int>(std::floor(std::log10(scaled))), 0, 6));
}

Sheet sheet_of(std::vector<std::string> header, Cells rows) {
  const auto count = std::ssize(rows);
  return {std::move(header), count,
          [rows = std::move(rows)](Index row, std::size_t column) { return rows[row][column]; }};
}

struct Column {
  const char* title;
  std::string (*cell)(const Record&);
};

std::string time_cell(const Record& record, double milliseconds) {
  return record.verdict.passed ? number(milliseconds) : "";
}

constexpr auto timing_columns = std::to_array<Column>({
    {"Kernel", [](const Record& r) { return r.kernel.name; }},
    {"Device", [](const Record& r) { return device_label(r).toStdString(); }},
    {"Swept", [](const Record& r) { return parameter_label(r, r.swept).toStdString(); }},
    {"Median (ms)", [](const Record& r) { return time_cell(r, r.timing.kernel.median_ms); }},
    {"± (%)",
     [](const Record& r) {
       return r.verdict.passed ? fmt::format("{:.1f}", 100 * r.timing.kernel.spread()) : "";
     }},
    {"Flags", [](const Record& r) { return r.verdict.passed ? r.doubts() : "✗ wrong result"; }},
    {"GB/s", [](const Record& r) { return number(r.per_second(r.cost.bytes), 1e9); }},
    {"GFLOP/s", [](const Record& r) { return number(r.per_second(r.cost.flops), 1e9); }},
    {"Problem", [](const Record& r) { return r.title; }},
    {"Million items/s", [](const Record& r) { return number(r.per_second(r.cost.items), 1e6); }},
    {"Upload (ms)", [](const Record& r) { return number(r.timing.upload_ms); }},
    {"Download (ms)", [](const Record& r) { return number(r.timing.download_ms); }},
    {"Samples", [](const Record& r) { return fmt::to_string(r.timing.kernel.samples); }},
    {"Cache", [](const Record& r) { return name_of(r.timing.cache); }},
});

NamedTexts facts_of(const DeviceInfo& device) {
  NamedTexts facts{{"Name", device.name},
                   {"Driver", device.driver},
                   {"Compute units", format_count(device.compute_units)},
                   {"Memory", format_bytes(static_cast<double>(device.memory_bytes)) +
                                  (device.shares_host_memory ? ", the host's" : "")},
                   {"Largest buffer", format_bytes(static_cast<double>(device.largest_buffer_bytes))},
                   {"Doubles", device.has_doubles ? "yes" : "no"}};
  facts.insert(facts.end(), device.properties.begin(), device.properties.end());
  return facts;
}

}  // namespace

Sheet timing_sheet(Records records) {
  std::vector<Column> columns;
  std::vector<std::string> header;
  for (const Column& column : timing_columns) {
    const auto is_filled = [&](const SharedRecord& record) { return !column.cell(*record).empty(); };
    if (!records.empty() && std::ranges::none_of(records, is_filled)) continue;
    columns.push_back(column);
    header.emplace_back(column.title);
  }
  const auto count = std::ssize(records);
  return {header, count, [columns, records = std::move(records)](Index row, std::size_t column) {
            return columns[column].cell(*records[row]);
          }};
}

Sheet footprint_sheet(const Records& records) {
  Cells rows;
  for (const SharedRecord& record : records) {
    for (const Footprint& each : record->footprints) {
      rows.push_back(
          {series_name(*record, {}).toStdString(), each.occupancy ? format_share(*each.occupancy) : "",
           each.registers ? fmt::to_string(*each.registers) : "", fmt::to_string(each.shared_bytes),
           fmt::to_string(each.group_size), fmt::to_string(each.private_bytes), each.function});
    }
  }
  return sheet_of({"Kernel", "Occupancy", "Registers", "Shared (B)", "Threads", "Private (B)", "Function"},
                  std::move(rows));
}

Sheet device_sheet(const std::vector<DeviceInfo>& devices, const std::map<DeviceId, Ceilings>& ceilings) {
  std::vector<std::string> header{"Device"};
  Cells rows;
  const auto put = [&](const std::string& name, std::size_t device, const std::string& text) {
    auto row = std::ranges::find(rows, name, [](const auto& cells) { return cells.front(); });
    if (row == rows.end()) row = rows.insert(row, std::vector<std::string>(devices.size() + 1));
    row->front() = name;
    row->at(device + 1) = text;
  };
  for (std::size_t i = 0; i < devices.size(); ++i) {
    header.push_back(devices[i].id.text());
    for (const auto& [name, text] : facts_of(devices[i])) put(name, i, text);
  }
  for (const std::string name :
       {"copy", "upload", "download", "f64", "f64 GEMM", "f32", "tf32", "f16", "bf16"}) {
    const bool is_arithmetic = name.find('f') != std::string::npos;
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const auto known = ceilings.find(devices[i].id);
      if (known != ceilings.end() && known->second.contains(name))
        put("Measured " + name, i, format_si(known->second.at(name), is_arithmetic ? "FLOP/s" : "B/s"));
    }
  }
  return sheet_of(std::move(header), std::move(rows));
}

}  // namespace gx::ui
