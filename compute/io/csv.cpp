#include "compute/io/csv.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "compute/core/version.h"

namespace gx {
namespace {

constexpr int timing_format_version = 1;

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    // Readers skip a blank line, and ours takes one that starts with # for a comment.
    const bool needs_quotes = cell.find_first_of(",\"\r\n") != std::string::npos || cell.starts_with('#') ||
                              (cell.empty() && cells.size() == 1);
    if (needs_quotes) line += '"';
    for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
    if (needs_quotes) line += '"';
  }
  return line + "\r\n";
}

void write_sheet(const Sheet& sheet, const Sink& sink) {
  sink(csv_line(sheet.header));
  std::vector<std::string> cells(sheet.header.size());
  for (Index row = 0; row < sheet.rows; ++row) {
    for (std::size_t column = 0; column < cells.size(); ++column) cells[column] = sheet.cell(row, column);
    sink(csv_line(cells));
  }
}

std::string number(std::optional<double> value, double unit = 1) {
  return value ? fmt::format("{:.7g}", *value / unit) : std::string();
}

NamedTexts leading_cells(const Record& record) {
  return {{"experiment", record.experiment},
          {"device", record.device.id},
          {"device_name", record.device.name},
          {"kernel", record.kernel.name}};
}

NamedTexts prefixed(const std::string& prefix, NamedTexts texts) {
  for (auto& text : texts) text.first.insert(0, prefix);
  return texts;
}

NamedTexts parameter_cells(const Record& record) { return prefixed("param.", record.parameters); }
NamedTexts output_cells(const Record& record) { return prefixed("out.", record.scalar_outputs); }

NamedTexts timing_cells(const Record& record) {
  const Timing& timing = record.timing;
  const auto kernel_time = [&](double ms) { return record.verdict.passed ? number(ms) : std::string(); };
  return {{"passed", record.verdict.passed ? "true" : "false"},
          {"samples", fmt::to_string(record.verdict.passed ? timing.kernel.samples : 0)},
          {"median_ms", kernel_time(timing.kernel.median_ms)},
          {"q1_ms", kernel_time(timing.kernel.q1_ms)},
          {"q3_ms", kernel_time(timing.kernel.q3_ms)},
          {"min_ms", kernel_time(timing.kernel.min_ms)},
          {"upload_ms", number(timing.upload_ms)},
          {"download_ms", number(timing.download_ms)},
          {"gb_per_s", number(record.per_second(record.cost.bytes), 1e9)},
          {"gflop_per_s", number(record.per_second(record.cost.flops), 1e9)},
          {"items_per_s", number(record.per_second(record.cost.items))},
          {"copy_gb_per_s", number(record.copy_bandwidth, 1e9)},
          {"cache", name_of(timing.cache)},
          {"driver", record.device.driver},
          {"version", program_version},
          {"time", fmt::format("{:%FT%TZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(record.time)))},
          {"format_version", fmt::to_string(timing_format_version)}};
}

}  // namespace

std::string timing_csv(const std::vector<Record>& records) {
  std::vector<std::string> header;
  std::vector<std::map<std::string, std::string>> rows(records.size());
  const auto add_column = [&](const std::string& name) {
    if (std::ranges::find(header, name) == header.end()) header.push_back(name);
  };
  for (const auto cells_of : {leading_cells, parameter_cells, output_cells, timing_cells}) {
    for (const auto& cell : cells_of({})) add_column(cell.first);
    for (std::size_t i = 0; i < records.size(); ++i) {
      for (const auto& cell : cells_of(records[i])) {
        add_column(cell.first);
        rows[i].insert(cell);
      }
    }
  }

  std::string text = csv_line(header);
  for (auto& row : rows) {
    std::vector<std::string> cells(header.size());
    std::ranges::transform(header, cells.begin(), [&](const std::string& name) { return row[name]; });
    text += csv_line(cells);
  }
  return text;
}

void write_output_csv(const OutputValue& value, const Sink& sink) {
  if (const auto* array = std::get_if<Array>(&value)) {
    const Index count = array->size();
    for (Index i = 0; i < count; ++i)
      sink(array->text_at(i) + ((i + 1) % array->columns() == 0 ? "\r\n" : ","));
  } else if (const auto* hex = std::get_if<Hex>(&value)) {
    const Index width = hex->bytes.columns();
    for (Index row = 0; row < hex->bytes.rows(); ++row) {
      sink(hex_text(hex->bytes.data<std::uint8_t>() + row * width, width) + "\r\n");
    }
  } else if (const auto* fields = std::get_if<Fields>(&value)) {
    for (const auto& [name, field] : *fields) sink(csv_line({name, to_text(field)}));
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    sink(csv_line({*text}));
  } else if (const auto* list = std::get_if<WithGaps>(&value)) {
    for (Index i = 0; i < list->numbers.size(); ++i) sink(csv_line({list->text_at(i)}));
  } else if (const auto* remarks = std::get_if<Remarks>(&value)) {
    for (Index i = 0; i < remarks->count; ++i) sink(csv_line({remarks->at(i)}));
  } else if (const auto* sheet = std::get_if<Sheet>(&value)) {
    write_sheet(*sheet, sink);
  }
}

std::string hex_text(const std::uint8_t* bytes, Index count) {
  return fmt::format("{:02x}", fmt::join(bytes, bytes + count, ""));
}

}  // namespace gx
