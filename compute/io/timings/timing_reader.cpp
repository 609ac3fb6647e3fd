#include <fmt/format.h>

#include <iomanip>
#include <regex>
#include <sstream>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/text/files.h"
#include "compute/io/text/notation.h"
#include "compute/io/timings/named_row.h"
#include "compute/io/timings/timing_csv.h"

namespace gx {
namespace {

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
  Record record{
      .experiment = lowercase(row.required("experiment")),
      .title = row.text("title"),
      .device =
          DeviceInfo{.id = id,
                     .name = row.text("device_name"),
                     .driver = row.text("driver"),
                     .is_gpu = row.truth("gpu", id.starts_with("cuda")),
                     .compute_units = static_cast<int>(std::min<Index>(row.count("cpu_threads"), 1 << 20))},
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

Index find_header(const Cells& table) {
  for (Index i = 0; i < table.size(); ++i) {
    if (std::ranges::count(table.row(i).cells, "median_ms", lowercase) > 0) return i;
  }
  throw InputError("it is not a timing CSV, since no line has a column named median_ms");
}

/// With as many cells as the header.
Row whole_row(Row row, const std::map<std::string, std::size_t>& columns) {
  // A file that was cut off must not pass for one with empty cells.
  const auto version = columns.find("format_version");
  if (row.cells.size() > columns.size() ||
      (version != columns.end() && row.cells.size() <= version->second)) {
    throw InputError(fmt::format("line {} has {}, but the header has {}", row.line,
                                 counted(static_cast<double>(row.cells.size()), "cell"), columns.size()));
  }
  row.cells.resize(columns.size());
  return row;
}

/// Most parameters and outputs belong to other experiments, so only the first record keeps the empty ones.
/// That is enough to write the same columns again.
void read_named_cells(NamedRow& row, const Row& header, bool is_first, Record& record) {
  const bool has_users_kernels = std::ranges::count(header.cells, source_hash_column) > 0;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const std::string title = lowercase(header.cells[column]);
    const bool is_parameter = title.starts_with("param.");
    if (is_parameter || title.starts_with("out.")) {
      if (!is_first && row.at(column).empty()) continue;
      // A constant of a user's kernel keeps its capitals.
      const std::string& name = has_users_kernels ? header.cells[column] : title;
      (is_parameter ? record.parameters : record.scalar_outputs)
          .emplace_back(name.substr(name.find('.') + 1), row.value(title));
    } else if (!row.is_used(column)) {
      record.other_cells.emplace_back(header.cells[column], row.at(column));
    }
  }
  for (NamedTexts* texts : {&record.parameters, &record.scalar_outputs, &record.other_cells})
    texts->shrink_to_fit();
}

/// Roughly, with its pointers and its longer names.
constexpr Index bytes_of_a_bare_record = sizeof(Record) + 256;

Index bytes_of(const Record& record) {
  Index bytes = bytes_of_a_bare_record + std::ssize(record.title) + std::ssize(record.recording);
  for (const NamedTexts* texts : {&record.parameters, &record.scalar_outputs, &record.other_cells}) {
    for (const auto& cell : *texts)
      bytes += static_cast<Index>(sizeof(cell) + cell.first.size() + cell.second.size());
  }
  return bytes;
}

Records read_rows(const Cells& table, const std::string& name) {
  const Index first = find_header(table) + 1;
  const Row header = table.row(first - 1);
  const auto columns = columns_of(header);
  const Index count = table.size() - first;
  if (count == 0) throw InputError("it has a header but no timings");
  const Index room = available_host_memory() / 2;  // charts and exports need the rest
  const auto require_room = [&](Index bytes) {
    if (bytes <= room) return;
    throw TooLarge(fmt::format("its {} timings need more than {}, which is half of the free memory; split it",
                               format_count(static_cast<double>(count)),
                               format_bytes(static_cast<double>(room))));
  };
  require_room(count * bytes_of_a_bare_record);

  Notation notation(table.delimiter());
  for (Index i = first; i < table.size(); ++i) {
    const Row row = whole_row(table.row(i), columns);
    for (const auto& [title, column] : columns) {
      if (title.ends_with("_ms")) notation.learn(row.cells[column], row.line);
    }
  }

  Records records;
  records.reserve(count);
  for (Index i = first, bytes = 0; i < table.size(); ++i) {
    const Row cells = whole_row(table.row(i), columns);
    NamedRow row(columns, cells, notation.mark() == ',');
    Record record = read_record(row);
    record.recording = name;
    read_named_cells(row, header, i == first, record);
    require_room(bytes += bytes_of(record));
    records.push_back(std::make_shared<const Record>(std::move(record)));
  }
  return records;
}

}  // namespace

Records read_timing_csv(const std::string& bytes, const std::string& name) try {
  return read_rows(split_saved(decode_text(bytes)), name);
} catch (const TooLarge& error) {
  throw TooLarge(name + ": " + error.what());
} catch (const InputError& error) {
  throw InputError(name + ": " + error.what());
}

}  // namespace gx
