// nvbench's and Google Benchmark's JSON, in one file since the parser is slow to compile.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "compute/io/timings/google_benchmark.h"
#include "compute/io/timings/nvbench.h"

namespace gx {
namespace {

using Json = nlohmann::ordered_json;

/// Google Benchmark writes NaN and Infinity, which JSON lacks. They become null.
Json parse(const std::string& text) try {
  constexpr int deepest = 64;
  std::string strict;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    for (const std::string_view word :
         {"-Infinity", "Infinity", "-NaN", "NaN", "-inf", "inf", "-nan", "nan"}) {
      if (quoted || text.compare(i, word.size(), word) != 0) continue;
      strict += "null";
      i += word.size();
    }
    if (i == text.size()) break;
    strict += text[i];
    if (text[i] == '"') quoted = !quoted;
    if (quoted && text[i] == '\\' && i + 1 < text.size()) strict += text[++i];
    if (!quoted && (text[i] == '[' || text[i] == '{') && ++depth > deepest)
      throw InputError("its brackets go too deep");
    if (!quoted && (text[i] == ']' || text[i] == '}')) --depth;
  }
  return Json::parse(strict);
} catch (const Json::exception& error) {
  const std::string_view message = error.what();
  throw InputError(
      fmt::format("its JSON is damaged or cut short:{}", message.substr(message.find(']') + 1, 200)));
}

/// Null if it is missing.
const Json& member(const Json& object, const std::string& key) {
  static const Json missing;
  return object.contains(key) ? object[key] : missing;
}

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? std::string() : value.dump();
}

/// nvbench writes numbers as strings.
double number_of(const Json& value) { return parse_real(text_of(value)).value_or(NAN); }

GoogleRow google_row(const Json& run) {
  GoogleRow row;
  row.name = text_of(member(run, "name"));
  row.place = "benchmark " + in_quotes(row.name);
  if (run.contains("run_type")) row.aggregate = text_of(member(run, "aggregate_name"));
  row.iterations = run.contains("iterations") ? number_of(run["iterations"]) : 0;
  row.real_time = number_of(member(run, "real_time"));
  row.time_unit = text_of(member(run, "time_unit"));
  row.bytes_per_second = number_of(member(run, "bytes_per_second"));
  row.items_per_second = number_of(member(run, "items_per_second"));
  row.failed = member(run, "error_occurred") == true;
  row.skipped = member(run, "skipped") == true;
  row.message = text_of(member(run, row.failed ? "error_message" : "skip_message"));
  return row;
}

/// Each summary's value, by its tag. Before 2022 nvbench had names in their place.
std::map<std::string, double> summaries_of(const Json& state) {
  static const std::map<std::string, std::string> old_names{
      {"Number of Samples (Cold)", "nv/cold/sample_size"},
      {"Average GPU Time (Cold)", "nv/cold/time/gpu/mean"},
      {"GPU Relative Standard Deviation (Cold)", "nv/cold/time/gpu/stdev/relative"},
      {"Element Throughput", "nv/cold/bw/item_rate"},
      {"Average Global Memory Throughput", "nv/cold/bw/global/bytes_per_second"},
      {"Average GPU Time (Batch)", "nv/batch/time/gpu/mean"}};
  std::map<std::string, double> values;
  for (const auto& [key, summary] : member(state, "summaries").items()) {
    const std::string tag = summary.contains("tag") ? text_of(summary["tag"]) : key;
    const std::string& name = old_names.contains(tag) ? old_names.at(tag) : tag;
    if (summary.contains("value")) values[name] = number_of(member(summary["value"], "value"));
    for (const auto& [label, datum] : member(summary, "data").items()) {
      if (label == "value" || member(datum, "name") == "value")
        values[name] = number_of(member(datum, "value"));
    }
  }
  return values;
}

void add_state(ForeignTiming timing, const Json& state, const std::string& place, ForeignFile& file) {
  for (const auto& [key, axis] : member(state, "axis_values").items())
    timing.arguments.emplace_back(axis.contains("name") ? text_of(axis["name"]) : key,
                                  text_of(member(axis, "value")));
  const auto summaries = summaries_of(state);
  const auto value = [&](const std::string& tag) {
    return summaries.contains(tag) ? summaries.at(tag) : NAN;
  };
  for (const NvbenchMeasurement& measurement : nvbench_measurements) {
    const std::string group = measurement.group;
    const std::string time = group + measurement.clock;
    if (!summaries.contains(time + "mean")) continue;
    const double seconds = value(time + "mean");
    if (!(seconds > 0 && seconds < 1e9))
      throw InputError(fmt::format("{}: {}mean is not a time above zero", place, time));
    timing.time =
        with_deviation(1000 * seconds, value(group + "sample_size"), value(time + "stdev/relative"));
    timing.cache = measurement.cache;
    timing.bytes_per_second = sound_rate(value(group + "bw/global/bytes_per_second"));
    timing.items_per_second = sound_rate(value(group + "bw/item_rate"));
    file.timings.push_back(std::move(timing));
    ++file.time_sources[measurement.description];
    return;
  }
  file.left_out["with no summary nv/cold/time/gpu/mean"].push_back(place);
}

ForeignFile read_nvbench(const Json& json) {
  std::map<std::string, std::string> device_names;
  for (const Json& device : member(json, "devices"))
    device_names[text_of(member(device, "id"))] = text_of(member(device, "name"));
  ForeignFile file{.tool = "nvbench", .syntax = "JSON", .units = {"seconds"}};
  for (const Json& benchmark : json["benchmarks"]) {
    const std::string name = text_of(member(benchmark, "name"));
    for (const auto& [key, state] : member(benchmark, "states").items()) {
      const std::string place =
          fmt::format("{} [{}]", name, state.contains("name") ? text_of(state["name"]) : key);
      const std::string device = text_of(member(state, "device"));
      if (!device.empty() && !parse_integer(device)) throw InputError(place + ": its device is not a number");
      if (member(state, "is_skipped") == true) {
        file.left_out["as nvbench skipped them"].push_back(place);
      } else {
        add_state({.benchmark = name, .device = nvbench_device(device, device_names[device])}, state, place,
                  file);
      }
    }
  }
  return file;
}

}  // namespace

ForeignFile read_foreign_json(const std::string& text) {
  const Json json = parse(text);
  const Json& benchmarks = member(json, "benchmarks");
  if (!benchmarks.is_array() || benchmarks.empty())
    throw InputError("its JSON has no list of \"benchmarks\"");
  if (benchmarks.front().contains("states")) return read_nvbench(json);
  if (std::ranges::none_of(
          benchmarks, [](const Json& run) { return run.contains("real_time") || run.contains("run_type"); }))
    throw InputError("its benchmarks have neither nvbench's states nor Google Benchmark's real_time");
  std::vector<GoogleRow> rows;
  for (const Json& run : benchmarks) rows.push_back(google_row(run));
  return gather_google_rows(std::move(rows), "JSON", text_of(member(member(json, "context"), "host_name")));
}

}  // namespace gx
