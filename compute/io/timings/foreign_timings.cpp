#include "compute/io/timings/foreign_timings.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/timings/timing_csv.h"
#include "compute/io/timings/timing_files.h"

namespace gx {
namespace {

/// JSON can hold control characters that no CSV could.
std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return std::string(trimmed(text));
}

/// "a, b, c and 7 more"
std::string first_few(std::vector<std::string> names) {
  constexpr std::size_t most = 4;
  if (names.size() > most) {
    names[most - 1] = format_count(static_cast<double>(names.size() - most + 1)) + " more";
    names.resize(most);
  }
  return listed(names, "and");
}

Record record_of(const ForeignTiming& timing, const std::string& tool, bool passed) {
  const double seconds = timing.time.median_ms / 1000;
  Record record;
  record.experiment = lowercase(tool);
  std::ranges::replace(record.experiment, ' ', '-');
  record.title = tool;
  for (const auto& [name, value] : timing.arguments) {
    record.swept.push_back(parameter_name(one_line(name), record.swept));
    record.parameters.emplace_back(record.swept.back(), one_line(value));
    record.title += ", " + record.swept.back() + "=" + one_line(value);
  }
  record.device = timing.device;
  record.device.name = one_line(timing.device.name);
  record.kernel.name = one_line(timing.benchmark);
  if (record.kernel.name.empty()) throw InputError("a benchmark has no name");
  record.verdict.passed = passed;
  record.timing = {.kernel = timing.time, .measured = passed, .cache = timing.cache};
  record.cost.bytes = timing.bytes_per_second * seconds;
  record.cost.items = timing.items_per_second * seconds;
  record.other_cells = {{tool_column, tool}, {statistic_column, timing.is_mean ? "mean" : "median"}};
  return record;
}

Records records_of(const std::vector<ForeignTiming>& timings, const std::string& tool,
                   const std::string& name, bool passed) {
  // One rate for the whole file, since a chart has one unit.
  const bool by_items = std::ranges::count(timings, 0.0, &ForeignTiming::items_per_second) <
                        std::ranges::count(timings, 0.0, &ForeignTiming::bytes_per_second);
  std::map<std::string, int> rungs;
  std::vector<Record> records;
  for (const ForeignTiming& timing : timings) {
    Record& record = records.emplace_back(record_of(timing, tool, passed));
    record.rung = rungs.try_emplace(timing.benchmark, static_cast<int>(rungs.size())).first->second;
    record.cost.item_rate = "items/s";
    if (by_items) record.cost.headline = Cost::Headline::items;
  }
  return as_read_back(std::move(records), name);
}

}  // namespace

Records ForeignFile::records(const std::string& name) const {
  if (!timings.empty()) return records_of(timings, tool, name, true);
  throw InputError(fmt::format("it is {}", fmt::join(notes(), "; ")));
}

Records ForeignFile::failed_records(const std::string& name) const {
  return failures.empty() ? Records() : records_of(failures, tool, name, false);
}

std::vector<std::string> ForeignFile::notes() const {
  std::vector<std::string> sources;
  for (const auto& [source, count] : time_sources)
    sources.push_back(time_sources.size() > 1 ? fmt::format("{} for {}", source, count) : source);
  std::vector notes{
      fmt::format("{} {} with {}", tool, syntax,
                  timings.empty() ? "no timings" : counted(static_cast<double>(timings.size()), "timing"))};
  if (!sources.empty())
    notes.back() +=
        "; the time is " + listed(sources, "and") + ", in " + listed({units.begin(), units.end()});
  std::set<std::string> names;
  for (const ForeignTiming& timing : timings) {
    std::vector<std::string> own;
    for (const auto& argument : timing.arguments)
      own.push_back(parameter_name(one_line(argument.first), own));
    names.insert(own.begin(), own.end());
  }
  if (!names.empty()) notes.push_back("parameters: " + listed({names.begin(), names.end()}, "and"));
  for (const auto& [reason, rows] : left_out)
    notes.push_back(fmt::format("left out, {}: {}", reason, first_few(rows)));
  return notes;
}

Statistics with_deviation(double time_ms, double samples, double relative_deviation) {
  if (!(samples > 1 && relative_deviation >= 0 && relative_deviation < 1e3))
    return {1, time_ms, time_ms, time_ms, time_ms};
  const double factor = 1 + 0.6745 * relative_deviation;
  return {static_cast<Index>(std::min(samples, 1e9)), time_ms, time_ms / factor, time_ms * factor, time_ms};
}

std::string parameter_name(const std::string& name, const std::vector<std::string>& taken) {
  std::string plain = lowercase(name);
  std::ranges::replace_if(plain, [](unsigned char byte) { return byte <= ' ' || byte == '='; }, '_');
  // Charts use these three names for a record's other traits.
  while (plain.empty() || plain == "cache" || plain == "file" || plain == "device" ||
         std::ranges::count(taken, plain) > 0)
    plain += '_';
  return plain;
}

bool refine(std::vector<std::string>& keys, const std::function<std::string(std::size_t row)>& cell) {
  std::vector<std::string> longer = keys;
  for (std::size_t row = 0; row < keys.size(); ++row) longer[row] += '\n' + cell(row);
  const auto distinct = [](const std::vector<std::string>& texts) {
    return std::set<std::string_view>(texts.begin(), texts.end()).size();
  };
  if (distinct(longer) == distinct(keys)) return false;
  keys = std::move(longer);
  return true;
}

Records as_read_back(std::vector<Record> records, const std::string& name) {
  Records shared;
  for (Record& record : records) shared.push_back(std::make_shared<const Record>(std::move(record)));
  return read_timing_csv(timing_csv(shared), name);
}

}  // namespace gx
