#include <fmt/format.h>

#include <iomanip>
#include <regex>
#include <set>
#include <sstream>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/cells.h"
#include "compute/io/files.h"
#include "compute/io/notation.h"
#include "compute/io/numbers.h"
#include "compute/io/timing_csv.h"

namespace gx {
namespace {

/// Spreadsheets write these in capitals, and some in their own language.
std::optional<bool> parse_truth(const std::string& cell) {
  static const std::set<std::string> yes{"true", "wahr", "vrai", "verdadero", "vero", "waar"};
  static const std::set<std::string> no{"false", "falsch", "faux", "falso", "onwaar"};
  if (yes.contains(lowercase(cell))) return true;
  return no.contains(lowercase(cell)) ? std::optional(false) : std::nullopt;
}

/// A row's cells by the names of their columns. It notes which columns have been asked for.
class NamedRow {
 public:
  NamedRow(const std::map<std::string, std::size_t>& columns, const Row& row, bool decimal_commas)
      : columns_(columns), row_(row), decimal_commas_(decimal_commas), used_(row.cells.size()) {}

  [[nodiscard]] bool is_used(std::size_t column) const { return used_[column]; }

  std::string text(const std::string& name) {
    const auto column = columns_.find(name);
    if (column == columns_.end()) return {};
    used_[column->second] = true;
    return row_.cells[column->second];
  }

  std::string required(const std::string& name) {
    if (text(name).empty()) refuse(name, "a name");
    return text(name);
  }

  std::optional<double> number(const std::string& name, double unit = 1) {
    if (text(name).empty()) return std::nullopt;
    const auto value = parse(name);
    if (!value || !(*value >= 0 && *value < 1e30))
      refuse(name, decimal_commas_ ? "a number such as 12,5" : "a number such as 12.5");
    return *value * unit;
  }

  Index count(const std::string& name) {
    const double value = number(name).value_or(0);
    if (value != std::trunc(value) || value > 0x1p31 - 1) refuse(name, "a whole number");
    return static_cast<Index>(value);
  }

  bool truth(const std::string& name, bool if_empty = false) {
    if (text(name).empty()) return if_empty;
    const auto value = text(name) == "1" || text(name) == "0" ? text(name) == "1" : parse_truth(text(name));
    if (!value) refuse(name, "true or false");
    return *value;
  }

  /// A parameter or an output, spelled as the program does.
  std::string value(const std::string& name) {
    const std::string cell = text(name);
    if (cell.empty()) return {};
    if (const auto value = parse_truth(cell)) return *value ? "true" : "false";
    const auto real = parse_digits(cell) ? std::nullopt : parse(name);
    return real ? fmt::to_string(*real) : cell;
  }

  [[noreturn]] void refuse(const std::string& name, std::string_view expectation) {
    throw InputError(fmt::format("line {}, column {}: {} is not {}", row_.line, name,
                                 text(name).empty() ? "an empty cell" : in_quotes(text(name)), expectation));
  }

 private:
  // A spreadsheet with decimal commas keeps 0.05 as text, but may have taken 1.234 for over a thousand.
  std::optional<double> parse(const std::string& name) {
    static const std::set<std::string> whole{"samples",    "bytes",         "flops",       "items",
                                             "group_size", "private_bytes", "shared_bytes"};
    const std::string cell = text(name);
    const auto by_point = Notation(';').plain(cell, '.');
    const auto by_comma = decimal_commas_ ? Notation(';').plain(cell, ',') : std::nullopt;
    if (by_point && by_comma && cell.find('.') != std::string::npos && !whole.contains(name))
      refuse(name,
             "clear, since its point could be a decimal mark or a thousands separator; remove it or make it "
             "a comma");
    return parse_real(by_comma.value_or(by_point.value_or("")));
  }

  const std::map<std::string, std::size_t>& columns_;
  const Row& row_;
  bool decimal_commas_;
  std::vector<bool> used_;
};

Timing read_timing(NamedRow& row, bool passed) {
  const double median = row.number("median_ms").value_or(0);
  if (passed && median <= 0) row.refuse("median_ms", "a time above zero");
  const Statistics kernel{row.count("samples"), median, row.number("q1_ms").value_or(median),
                          row.number("q3_ms").value_or(median), row.number("min_ms").value_or(median)};
  if (kernel.q1_ms > median) row.refuse("q1_ms", "at most the median");
  if (kernel.q3_ms < median) row.refuse("q3_ms", "at least the median");
  const std::string cache = lowercase(row.text("cache"));
  if (!cache.empty() && cache != "cold" && cache != "hot") row.refuse("cache", "cold or hot");
  row.truth("noisy");  // it follows from the quartiles
  return {.kernel = kernel,
          .measured = passed,
          .cache = cache == "hot" ? Cache::hot : Cache::cold,
          .clock_share = row.number("clock_share"),
          .throttled = row.truth("throttled"),
          .upload_ms = row.number("upload_ms").value_or(0),
          .download_ms = row.number("download_ms").value_or(0)};
}

Cost read_cost(NamedRow& row, double median_ms) {
  const auto amount = [&](const char* name, const char* rate, double unit) {
    const double from_rate = row.number(rate, unit).value_or(0) * median_ms / 1000;
    return row.number(name).value_or(from_rate);
  };
  Cost cost{.bytes = amount("bytes", "gb_per_s", 1e9),
            .flops = amount("flops", "gflop_per_s", 1e9),
            .items = amount("items", "items_per_s", 1),
            .item_rate = row.text("rate_unit")};
  if (cost.item_rate == "FLOP/s") {
    cost.headline = Cost::Headline::flops;
  } else if (!cost.item_rate.empty() && cost.item_rate != "B/s") {
    cost.headline = Cost::Headline::items;
  }
  return cost;
}

std::vector<Footprint> read_footprints(NamedRow& row) {
  const Index registers = row.count("registers");
  const Footprint footprint{row.text("function"),
                            row.count("group_size"),
                            registers > 0 ? std::optional(registers) : std::nullopt,
                            row.count("private_bytes"),
                            row.count("shared_bytes"),
                            row.number("occupancy")};
  return footprint.group_size > 0 ? std::vector{footprint} : std::vector<Footprint>();
}

std::chrono::system_clock::time_point read_time(NamedRow& row) {
  if (row.text("time").empty()) return {};
  static const std::regex form(R"((\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)[.\d]* ?(?:Z|([-+]\d\d):?(\d\d))?)");
  const std::string cell = row.text("time").substr(0, 64);
  std::smatch match;
  std::tm parts{};
  const bool read =
      std::regex_match(cell, match, form) &&
      std::istringstream(match.str(1) + " " + match.str(2)) >> std::get_time(&parts, "%Y-%m-%d %H:%M:%S");
  if (!read || parts.tm_year < 70 || parts.tm_year > 300)
    row.refuse("time", "a time such as 2026-01-31T09:30:00Z");
  if (match[3].matched) {
    parts.tm_hour -= std::stoi(match.str(3));
    parts.tm_min -= std::stoi(match.str(3).front() + match.str(4));
  }
  return std::chrono::system_clock::from_time_t(timegm(&parts));
}

Record read_record(NamedRow& row) {
  if (const Index version = row.count("format_version"); version > timing_format_version) {
    throw InputError(
        fmt::format("it has format version {}, and this program reads up to {}; use a newer GPU Explorer",
                    version, timing_format_version));
  }
  const std::string id = row.required("device");
  const bool passed = row.truth("passed", true);
  // The members name their types, since GCC 12 destroys a bare brace list twice if a later one throws.
  Record record{.experiment = lowercase(row.required("experiment")),
                .title = row.text("title"),
                .device = DeviceInfo{.id = id,
                                     .backend = id.substr(0, id.find(':')),
                                     .name = row.text("device_name"),
                                     .driver = row.text("driver"),
                                     .is_gpu = row.truth("gpu", id.starts_with("cuda"))},
                .kernel = KernelInfo{.name = row.required("kernel"), .is_library = row.truth("library")},
                .rung = static_cast<int>(row.count("rung") % 1000),
                .footprints = read_footprints(row),
                .verdict = Verdict{.passed = passed,
                                   .max_error = NAN,
                                   .method = "its reference when it was measured",
                                   .fault = passed ? "" : "it failed its check when it was measured"},
                .timing = read_timing(row, passed),
                .copy_bandwidth = row.number("copy_gb_per_s", 1e9),
                .peak_flops = row.number("peak_gflop_per_s", 1e9),
                .time = read_time(row),
                .version = row.text("version")};
  record.cost = read_cost(row, record.timing.kernel.median_ms);
  if (record.title.empty()) record.title = record.experiment;
  if (!row.text("swept").empty()) record.swept = split(row.text("swept"), ' ');
  return record;
}

std::map<std::string, std::size_t> columns_of(const Row& header) {
  std::map<std::string, std::size_t> columns;
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (!columns.emplace(lowercase(header.cells[i]), i).second)
      throw InputError(
          fmt::format("line {} names the column {} twice", header.line, in_quotes(header.cells[i])));
  }
  for (const char* name : {"experiment", "device", "kernel"}) {
    if (!columns.contains(name))
      throw InputError(fmt::format("line {} has no column named {}", header.line, name));
  }
  return columns;
}

Records read_rows(const Cells& table, const std::string& name) {
  std::vector<Row> rows;
  for (Index i = 0; i < table.size(); ++i) rows.push_back(table.row(i));
  const auto header = std::ranges::find_if(
      rows, [](const Row& row) { return std::ranges::count(row.cells, "median_ms", lowercase) > 0; });
  if (header == rows.end())
    throw InputError("it is not a timing CSV, since no line has a column named median_ms");
  const auto columns = columns_of(*header);
  const std::span body(header + 1, rows.end());
  if (body.empty()) throw InputError("it has a header but no timings");
  Notation notation(table.delimiter());
  for (Row& row : body) {
    // A file that was cut off must not pass for one with empty cells.
    const auto version = columns.find("format_version");
    if (row.cells.size() > header->cells.size() ||
        (version != columns.end() && row.cells.size() <= version->second)) {
      throw InputError(fmt::format("line {} has {}, but the header has {}", row.line,
                                   counted(static_cast<double>(row.cells.size()), "cell"),
                                   header->cells.size()));
    }
    row.cells.resize(header->cells.size());
    for (const auto& [title, column] : columns) {
      if (title.ends_with("_ms")) notation.learn(row.cells[column], row.line);
    }
  }

  Records records;
  for (const Row& cells : body) {
    NamedRow row(columns, cells, notation.mark() == ',');
    Record record = read_record(row);
    record.recording = name;
    for (std::size_t column = 0; column < cells.cells.size(); ++column) {
      const std::string title = lowercase(header->cells[column]);
      if (title.starts_with("param.")) record.parameters.emplace_back(title.substr(6), row.value(title));
      if (title.starts_with("out.")) record.scalar_outputs.emplace_back(title.substr(4), row.value(title));
      if (!row.is_used(column)) record.other_cells.emplace_back(header->cells[column], cells.cells[column]);
    }
    records.push_back(std::make_shared<const Record>(std::move(record)));
  }
  return records;
}

}  // namespace

Records read_timing_csv(const std::string& bytes, const std::string& name) try {
  return read_rows(split_saved(decode_text(bytes)), name);
} catch (const InputError& error) {
  throw InputError(name + ": " + error.what());
}

}  // namespace gx
