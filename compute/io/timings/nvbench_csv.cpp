// The columns come in the order that they were first used: the first benchmark's axes, Skipped, its results,
// and then later benchmarks' axes and results, with nothing to say which is which.
#include <fmt/format.h>

#include <regex>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "compute/io/timings/foreign_table.h"
#include "compute/io/timings/nvbench.h"

namespace gx {
namespace {

using Columns = std::set<std::size_t>;

/// nvbench quotes nothing, so a name such as pair<int, float> arrives as two cells.
void mend_names(Row& row) {
  const auto count = [](const std::string& cell, std::string_view marks) {
    return std::ranges::count_if(cell,
                                 [&](char letter) { return marks.find(letter) != std::string_view::npos; });
  };
  std::vector<std::string> mended;
  std::ptrdiff_t open = 0;
  for (const std::string& cell : row.cells) {
    open > 0 ? mended.back() += ", " + cell : mended.emplace_back(cell);
    open = std::max<std::ptrdiff_t>(0, open + count(cell, "<([{") - count(cell, ">)]}"));
  }
  if (open == 0) row.cells = std::move(mended);
}

/// Where the first benchmark's axes end. Zero if someone has moved the columns, whose order then tells
/// nothing.
std::size_t end_of_first_axes(const ForeignTable& table) {
  const std::size_t skipped = table.column("skipped");
  const auto is_time = [](const std::string& name) { return name.ends_with("(sec)"); };
  return std::ranges::any_of(std::span(table.names).first(skipped), is_time) ? 0 : skipped;
}

/// The columns that could be axes, as far as their names tell.
Columns possible_axes(const ForeignTable& table) {
  static const std::regex never(
      R"(|benchmark|device|device name|skipped|.* \((pow2|sec|bytes|elem/sec|bytes/sec)\))");
  static const std::regex result(
      R"((samples|noise|batch|bwutil|bwpeak|clock rate|clock scaling|rel iqr)[._ ]?\d*)");
  const std::size_t skipped = end_of_first_axes(table);
  Columns columns;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const std::string name = table.names[column].substr(0, 200);
    if (!std::regex_match(name, never) && (column < skipped || !std::regex_match(name, result)))
      columns.insert(column);
  }
  return columns;
}

/// After Skipped, a column is an axis if it is needed to tell a benchmark's rows apart, or never changes in a
/// later benchmark than the first. Any other is a result that the benchmark added.
Columns find_axes(const ForeignTable& table) {
  std::vector<std::vector<const Row*>> benchmarks;
  std::map<std::string, std::size_t> places;
  for (const Row& row : table.rows) {
    const std::size_t place =
        places.try_emplace(ForeignTable::text(row, table.column("benchmark")), places.size()).first->second;
    benchmarks.resize(places.size());
    benchmarks[place].push_back(&row);
  }
  Columns undecided = possible_axes(table);
  Columns axes(undecided.begin(), undecided.lower_bound(end_of_first_axes(table)));
  for (const auto& rows : benchmarks) {
    const auto cells_in = [&](std::size_t column) {
      return [&rows, column](std::size_t row) { return ForeignTable::text(*rows[row], column); };
    };
    std::vector<std::string> keys(rows.size());
    refine(keys, cells_in(table.column("device")));
    for (const std::size_t column : axes) refine(keys, cells_in(column));
    std::erase_if(undecided, [&](std::size_t column) {
      std::set<std::string> values;
      for (const Row* row : rows) values.insert(ForeignTable::text(*row, column));
      if (values.size() == 1 && values.contains("")) return false;
      if (!values.contains("") &&
          (refine(keys, cells_in(column)) || (values.size() == 1 && &rows != benchmarks.data())))
        axes.insert(column);
      return true;
    });
  }
  return axes;
}

/// The first of that name in which the row has something.
std::optional<std::size_t> filled(const ForeignTable& table, const Row& row, const std::string& name) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (table.names[column] == name && !row.cells[column].empty()) return column;
  }
  return std::nullopt;
}

/// A time's Samples are the nearest on its left, and its Noise is on its right.
Statistics read_time(const ForeignTable& table, const Row& row, std::size_t column) {
  const double seconds = table.number(row, column);
  if (!(seconds > 0 && seconds < 1e9)) table.refuse(row, column, "a time above zero");
  const bool has_noise = end_of_first_axes(table) > 0 && column + 1 < table.names.size() &&
                         table.names[column + 1].starts_with("noise");
  if (has_noise && &row == &table.rows.back() && row.cells.size() == column + 1)
    throw InputError(fmt::format("line {} ends at its time, so the file seems to be cut short", row.line));
  std::size_t samples = column;
  while (samples > 0 && (!table.names[samples].starts_with("samples") || row.cells[samples].empty()))
    --samples;
  return with_deviation(1000 * seconds, samples > 0 ? table.number(row, samples) : 1,
                        has_noise ? parse_real(table.plain(row, column + 1)).value_or(NAN) : NAN);
}

void add_timing(const ForeignTable& table, const Row& row, const Columns& axes, ForeignFile& file) {
  const auto cell = [&](const char* name) { return ForeignTable::text(row, table.column(name)); };
  const auto rate = [&](const char* name) {
    const auto column = filled(table, row, name);
    return column ? sound_rate(table.number(row, *column)) : 0;
  };
  if (cell("benchmark").empty()) table.refuse(row, table.column("benchmark"), "a name");
  if (!cell("device").empty() && !parse_integer(cell("device")))
    table.refuse(row, table.column("device"), "a device's number");
  ForeignTiming timing;
  timing.benchmark = cell("benchmark");
  timing.device = nvbench_device(cell("device"), cell("device name"));
  timing.bytes_per_second = rate("globalmem bw (bytes/sec)");
  timing.items_per_second = rate("elem/s (elem/sec)");
  for (const std::size_t axis : axes) {
    if (!ForeignTable::text(row, axis).empty())
      timing.arguments.emplace_back(table.names[axis], table.plain(row, axis));
  }
  for (const NvbenchMeasurement& measurement : nvbench_measurements) {
    const auto column = filled(table, row, measurement.column);
    if (!column) continue;
    timing.time = read_time(table, row, *column);
    timing.cache = measurement.cache;
    file.timings.push_back(std::move(timing));
    ++file.time_sources[measurement.description];
    return;
  }
  throw InputError(fmt::format("line {} is not skipped, but has no GPU Time (sec)", row.line));
}

}  // namespace

ForeignFile read_nvbench_csv(const std::string& text) {
  ForeignTable table(text, "benchmark");
  std::ranges::for_each(table.rows, mend_names);
  table.prepare([](const std::string& name) { return name.ends_with("sec)"); });
  const Columns axes = find_axes(table);
  const std::size_t skipped = table.column("skipped");
  ForeignFile file{.tool = "nvbench", .syntax = "CSV", .units = {"seconds"}};
  for (const Row& row : table.rows) {
    const std::string answer =
        skipped < table.names.size() ? lowercase(ForeignTable::text(row, skipped)) : "no";
    if (answer != "yes" && answer != "no") table.refuse(row, skipped, "Yes or No");
    if (answer == "yes") file.left_out["as nvbench skipped them"].push_back(fmt::format("line {}", row.line));
    if (answer == "no") add_timing(table, row, axes, file);
  }
  return file;
}

}  // namespace gx
