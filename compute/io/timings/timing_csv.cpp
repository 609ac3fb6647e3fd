#include "compute/io/timings/timing_csv.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "compute/core/timed_devices.h"
#include "compute/io/text/csv.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

std::string number(std::optional<double> value, double unit = 1) {
  return value ? fmt::format("{:.7g}", *value / unit) : std::string();
}

std::string truth(bool value) { return value ? "true" : "false"; }

NamedTexts leading_cells(const Record& record) {
  return {{"experiment", record.experiment},
          {"device", record.device.id.text()},
          {"device_name", record.device.name},
          {"kernel", record.kernel.name}};
}

NamedTexts prefixed(const std::string& prefix, NamedTexts texts) {
  for (auto& text : texts) text.first.insert(0, prefix);
  return texts;
}

NamedTexts parameter_cells(const Record& record) { return prefixed("param.", record.parameters); }
NamedTexts output_cells(const Record& record) { return prefixed("out.", record.scalar_outputs); }
NamedTexts other_cells(const Record& record) { return record.other_cells; }

// The rates follow from the times as they are written, so that a file that is read gives the same again.
NamedTexts timing_cells(const Record& exact) {
  Record record{.verdict = {exact.verdict.passed}, .timing = exact.timing};
  Statistics& kernel = record.timing.kernel;
  for (double* time : {&kernel.median_ms, &kernel.q1_ms, &kernel.q3_ms})
    *time = parse_real(number(*time)).value_or(0);
  const bool passed = record.verdict.passed;
  const auto if_passed = [&](double ms) { return passed ? number(ms) : std::string(); };
  return {{"passed", truth(passed)},
          {"samples", fmt::to_string(passed ? kernel.samples : 0)},
          {"median_ms", if_passed(kernel.median_ms)},
          {"q1_ms", if_passed(kernel.q1_ms)},
          {"q3_ms", if_passed(kernel.q3_ms)},
          {"min_ms", if_passed(kernel.min_ms)},
          {"upload_ms", number(record.timing.upload_ms)},
          {"download_ms", number(record.timing.download_ms)},
          {"gb_per_s", number(record.per_second(exact.cost.bytes), 1e9)},
          {"gflop_per_s", number(record.per_second(exact.cost.flops), 1e9)},
          {"items_per_s", number(record.per_second(exact.cost.items))},
          {"noisy", truth(record.timing.noisy())},
          {"throttled", truth(record.timing.throttled)},
          {"clock_share", number(record.timing.clock_share)},
          {"cache", name_of(record.timing.cache)}};
}

NamedTexts footprint_cells(const Record& record) {
  const Footprint main = record.footprints.empty() ? Footprint() : record.footprints.front();
  const auto if_known = [&](Index value) { return record.footprints.empty() ? "" : fmt::to_string(value); };
  return {{"function", main.function},
          {"group_size", if_known(main.group_size)},
          {"registers", main.registers ? fmt::to_string(*main.registers) : ""},
          {"private_bytes", if_known(main.private_bytes)},
          {"shared_bytes", if_known(main.shared_bytes)},
          {"occupancy", number(main.occupancy)}};
}

/// What it takes to draw the row again, and where it came from.
NamedTexts context_cells(const Record& record) {
  const auto seconds = std::chrono::system_clock::to_time_t(record.time);
  return {{"title", record.title},
          {"swept", fmt::to_string(fmt::join(record.swept, " "))},
          {"bytes", fmt::to_string(record.cost.bytes)},
          {"flops", fmt::to_string(record.cost.flops)},
          {"items", fmt::to_string(record.cost.items)},
          {"rate_unit", record.headline_work().second},
          {"library", truth(record.kernel.is_library)},
          {"rung", fmt::to_string(record.rung)},
          {"gpu", truth(record.device.is_gpu)},
          {"copy_gb_per_s", number(record.cost.within_device ? record.copy_bandwidth : std::nullopt, 1e9)},
          {"peak_gflop_per_s", number(record.peak_flops, 1e9)},
          {"driver", record.device.driver},
          {"version", record.version},
          {"time", seconds == 0 ? "" : fmt::format("{:%FT%TZ}", fmt::gmtime(seconds))},
          {"format_version", fmt::to_string(timing_format_version)}};
}

NamedTexts thread_cells(const Record& record) {
  const int threads = cpu_threads(record.device);
  return {{"cpu_threads", threads > 0 ? fmt::to_string(threads) : ""}};
}

/// Puts each record's cells under one header, a row at a time, since a long table is mostly empty cells.
class Columns {
 public:
  using Group = NamedTexts (*)(const Record&);

  Columns(const Records& records, std::vector<Group> groups) : groups_(std::move(groups)) {
    for (const Group cells_of : groups_) {
      const NamedTexts in_every_row = cells_of({});
      add(in_every_row);
      if (!in_every_row.empty()) continue;
      for (const SharedRecord& record : records) add(cells_of(*record));
    }
  }

  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }

  [[nodiscard]] std::vector<std::string> row_of(const Record& record) const {
    std::vector<std::string> row(header_.size());
    for (const Group cells_of : groups_) {
      for (auto& [name, text] : cells_of(record)) row[places_.at(name)] = std::move(text);
    }
    return row;
  }

 private:
  void add(const NamedTexts& cells) {
    for (const auto& [name, text] : cells) {
      if (places_.try_emplace(name, header_.size()).second) header_.push_back(name);
    }
  }

  std::vector<Group> groups_;
  std::vector<std::string> header_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace

std::string timing_csv(const Records& records) {
  const Columns columns(records, {leading_cells, parameter_cells, output_cells, timing_cells, footprint_cells,
                                  context_cells, thread_cells, other_cells});
  std::string text = csv_line(columns.header());
  for (const SharedRecord& record : records) text += csv_line(columns.row_of(*record));
  return text;
}

std::string samples_csv(const Records& records) {
  const Columns columns(records, {leading_cells, parameter_cells});
  std::vector<std::string> header = columns.header();
  header.insert(header.end(), {"cache", "sample", "time_ms"});
  std::string text = csv_line(header);
  for (const SharedRecord& record : records) {
    const Timing& timing = record->timing;
    std::vector<std::string> row = columns.row_of(*record);
    row.push_back(name_of(timing.cache));
    const std::string line = csv_line(row);
    for (Index sample = 0; sample < timing.samples_ms.size(); ++sample) {
      text += fmt::format("{},{},{}\r\n", line.substr(0, line.size() - 2), sample + 1,
                          number(timing.samples_ms.at(sample)));
    }
  }
  return text;
}

}  // namespace gx
