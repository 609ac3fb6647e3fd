#include "compute/io/timings/google_benchmark.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "compute/io/timings/foreign_table.h"

namespace gx {
namespace {

using Rows = std::vector<const GoogleRow*>;

bool is_one_of(const std::string& word, std::initializer_list<const char*> words) {
  return std::ranges::count(words, word) > 0;
}

/// "BM_Gemm<float>/512/k:64/real_time" has the arguments arg=512 and k=64. The parts that say only how it was
/// timed are dropped, unless `whole`.
ForeignTiming parse_name(const std::string& name, bool whole) {
  const std::vector<std::string> parts = split(name, '/');
  ForeignTiming timing{.benchmark = parts.front()};
  for (const std::string& part : std::span(parts).subspan(1)) {
    const auto colon = part.rfind(':');
    const std::string label = colon == std::string::npos ? "" : part.substr(0, colon);
    const std::string value = part.substr(colon + 1);
    if (!whole && (is_one_of(part, {"real_time", "manual_time", "process_time"}) ||
                   is_one_of(label, {"min_time", "min_warmup_time", "iterations", "repeats"})))
      continue;
    if (!parse_real(value)) {
      timing.benchmark += "/" + part;
    } else {
      const std::size_t number = timing.arguments.size() + 1;
      timing.arguments.emplace_back(!label.empty() ? label
                                    : number == 1  ? "arg"
                                                   : fmt::format("arg{}", number),
                                    value);
    }
  }
  return timing;
}

/// In a CSV only the name tells, and a benchmark may itself be called BM_rolling_mean. True aggregates follow
/// an argument, or come in a set that counts the same repetitions.
std::string guess_aggregate(const GoogleRow& row, const std::map<std::string, double>& iterations) {
  const auto mark = row.name.rfind('_');
  if (mark == std::string::npos) return {};
  const std::string run = row.name.substr(0, mark);
  const std::string suffix = row.name.substr(mark + 1);
  const auto counts_the_same = [&](const char* other) {
    return iterations.contains(run + other) && iterations.at(run + other) == row.iterations;
  };
  const bool follows_argument =
      run.find('/') != std::string::npos &&
      (parse_digits(run.substr(run.find_last_of("/:") + 1)) || run.ends_with("_time"));
  const bool is_aggregate = (is_one_of(suffix, {"BigO", "RMS"}) && row.iterations == 0) ||
                            (is_one_of(suffix, {"mean", "median", "stddev", "cv"}) && follows_argument) ||
                            (counts_the_same("_mean") && counts_the_same("_stddev"));
  return is_aggregate ? suffix : "";
}

double milliseconds_of(const GoogleRow& row) {
  static const std::map<std::string, double> units{
      {"ns", 1e-6}, {"us", 1e-3}, {"µs", 1e-3}, {"ms", 1}, {"s", 1e3}};
  const auto unit = units.find(lowercase(row.time_unit));
  if (unit == units.end())
    throw InputError(
        fmt::format("{}: the time_unit {} is not ns, us, ms or s", row.place, in_quotes(row.time_unit)));
  if (!(row.real_time >= 0 && row.real_time * unit->second < 1e12))
    throw InputError(fmt::format("{}: the real_time {} is not a time", row.place, row.real_time));
  return row.real_time * unit->second;
}

/// From the runs, or from their aggregates if the file has only those. Says where the time came from.
std::string fill_in(ForeignTiming& timing, const Rows& rows, std::set<std::string>& units) {
  std::map<std::string, Rows> kinds;
  for (const GoogleRow* row : rows) kinds[row->aggregate.value_or("")].push_back(row);
  const std::string kind = kinds.contains("") ? "" : kinds.contains("median") ? "median" : "mean";
  if (!kinds.contains(kind)) return {};
  std::vector<double> times;
  std::ranges::transform(kinds[kind], std::back_inserter(times),
                         [](const GoogleRow* row) { return milliseconds_of(*row); });
  timing.time = summarise(times);
  timing.is_mean = kind != "median" && times.size() == 1;
  if (timing.time.median_ms <= 0) return {};

  // The rates are those of the row that lies nearest to the time.
  const auto nearest = std::ranges::min_element(
      times, {}, [&](double time) { return std::abs(time - timing.time.median_ms); });
  const GoogleRow& row = *kinds[kind][nearest - times.begin()];
  timing.bytes_per_second = sound_rate(row.bytes_per_second);
  timing.items_per_second = sound_rate(row.items_per_second);
  units.insert(row.time_unit);
  if (kind.empty()) return times.size() > 1 ? "the median of the repetitions' real_time" : "real_time";
  if (kinds.contains("stddev"))
    timing.time = with_deviation(timing.time.median_ms, row.iterations,
                                 milliseconds_of(*kinds["stddev"].front()) / timing.time.median_ms);
  return "the _" + kind + " row's real_time";
}

void add_benchmark(ForeignTiming timing, const std::string& name, Rows rows, ForeignFile& file) {
  const bool failed = std::ranges::any_of(rows, &GoogleRow::failed);
  const auto did_not_run =
      std::ranges::stable_partition(rows, [](const GoogleRow* row) { return !row->failed && !row->skipped; });
  const bool excused = !did_not_run.empty();
  if (excused)
    file.left_out[failed ? "after an error" : "as skipped"].push_back(
        name + " (" + in_quotes(did_not_run.front()->message) + ")");
  rows.erase(did_not_run.begin(), did_not_run.end());

  const std::string source = fill_in(timing, rows, file.units);
  if (!source.empty()) {
    ++file.time_sources[source];
    file.timings.push_back(std::move(timing));
  } else if (failed) {
    file.failures.push_back(std::move(timing));
  } else if (!excused) {
    file.left_out["with no time above zero"].push_back(name);
  }
}

GoogleRow read_row(const ForeignTable& table, const Row& cells) {
  const auto text = [&](const char* name) { return ForeignTable::text(cells, table.column(name)); };
  const auto number = [&](const char* name) { return table.number(cells, table.column(name)); };
  GoogleRow row;
  row.place = "line " + std::to_string(cells.line);
  row.name = text("name");
  if (row.name.empty()) table.refuse(cells, table.column("name"), "a name");
  // A spreadsheet may have written FALSE, FALSCH, FAUX or FALSO.
  const std::string error = lowercase(text("error_occurred"));
  row.failed = !error.empty() && !error.starts_with('f') && error != "0";
  row.skipped = !error.empty() && text("real_time").empty();
  row.message = text("error_message");
  if (row.failed || row.skipped) return row;

  if (text("real_time").empty()) table.refuse(cells, table.column("real_time"), "a time");
  row.iterations = number("iterations");
  row.real_time = number("real_time");
  row.time_unit = text("time_unit");
  row.bytes_per_second = number("bytes_per_second");
  row.items_per_second = number("items_per_second");
  return row;
}

}  // namespace

ForeignFile gather_google_rows(std::vector<GoogleRow> rows, const std::string& syntax,
                               const std::string& host) {
  ForeignFile file{.tool = "Google Benchmark", .syntax = syntax};
  std::map<std::string, double> iterations;
  for (const GoogleRow& row : rows) iterations[row.name] = row.iterations;
  std::vector<std::string> names;
  std::map<std::string, Rows> benchmarks;
  for (GoogleRow& row : rows) {
    const std::string aggregate = row.aggregate ? *row.aggregate : guess_aggregate(row, iterations);
    row.aggregate = aggregate;
    if (!aggregate.empty()) file.left_out["as aggregates get no rows of their own"].push_back(row.name);
    if (is_one_of(aggregate, {"BigO", "RMS"})) continue;
    const std::string name =
        row.name.substr(0, aggregate.empty() ? std::string::npos : row.name.rfind("_" + aggregate));
    if (benchmarks[name].empty()) names.push_back(name);
    benchmarks[name].push_back(&row);
  }

  const auto short_form = [](const std::string& name) {
    const ForeignTiming timing = parse_name(name, false);
    return std::pair(timing.benchmark, timing.arguments);
  };
  std::map<std::pair<std::string, NamedTexts>, int> sharers;
  for (const std::string& name : names) ++sharers[short_form(name)];
  for (const std::string& name : names) {
    ForeignTiming timing = parse_name(name, sharers[short_form(name)] > 1);
    timing.device = {.id = "host", .name = host};
    add_benchmark(std::move(timing), name, benchmarks[name], file);
  }
  return file;
}

ForeignFile read_google_csv(const std::string& text) {
  ForeignTable table(text, "real_time");
  if (table.column("name") == table.names.size())
    throw InputError("line " + std::to_string(table.header.line) + " has no column named name");
  table.prepare(
      [](const std::string& name) { return name.ends_with("_time") || name.ends_with("_per_second"); });
  std::vector<GoogleRow> rows;
  for (const Row& cells : table.rows) rows.push_back(read_row(table, cells));
  return gather_google_rows(std::move(rows), "CSV", {});
}

}  // namespace gx
