#include "compute/io/timings/timing_files.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/files.h"
#include "compute/io/timings/foreign_timings.h"
#include "compute/io/timings/timing_csv.h"

namespace gx {
namespace {

enum class Format : std::uint8_t { unknown, ours, ours_at_best, nvbench_csv, google_csv, json, other_json };

Format format_of(std::string_view bytes) {
  constexpr std::size_t sniffed_bytes = 1 << 16;
  // The words that tell are ASCII, so dropping all else serves for any encoding, even cut inside a character.
  std::string start = lowercase(bytes.substr(0, sniffed_bytes));
  std::erase_if(start, [](unsigned char byte) { return byte == 0 || byte > 127; });
  std::ranges::replace(start, '\r', '\n');
  const auto has = [](std::string_view text, const char* word) {
    return text.find(word) != std::string_view::npos;
  };
  if (trimmed(start).starts_with('{'))
    return has(start, "\"benchmarks\"") || has(start, "\"nvbench\"") ? Format::json : Format::other_json;
  for (const std::string& line : split(start, '\n')) {
    if (has(line, "median_ms") && (has(line, "experiment") || has(line, "kernel"))) return Format::ours;
    if (has(line, "real_time") && has(line, "time_unit")) return Format::google_csv;
    if (has(line, "benchmark") &&
        (has(line, "pu time (sec)") || (has(line, "device name") && has(line, "skipped"))))
      return Format::nvbench_csv;
  }
  // The reader can say what such a file lacks, or find its header further on.
  return has(start, "median_ms") || bytes.size() > sniffed_bytes ? Format::ours_at_best : Format::unknown;
}

/// In a user's own file, a column such as "size" that tells one kernel's rows apart is a parameter.
/// Returns the names of those that became one.
std::vector<std::string> find_parameters(Records& records) {
  const NamedTexts columns = records.front()->other_cells;
  if (!records.front()->parameters.empty() || columns.empty()) return {};
  std::vector<std::string> keys;
  for (const SharedRecord& record : records)
    keys.push_back(record->experiment + '\n' + record->device.id.text() + '\n' + record->kernel.name + '\n' +
                   name_of(record->timing.cache));
  std::vector<std::string> names;
  std::map<std::size_t, std::string> name_of_column;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const auto cell = [&](std::size_t row) { return records[row]->other_cells[column].second; };
    if (!columns[column].first.empty() && refine(keys, cell))
      names.push_back(name_of_column[column] = parameter_name(columns[column].first, names));
  }
  if (names.empty()) return names;

  const std::string recording = records.front()->recording;
  std::vector<Record> changed;
  changed.reserve(records.size());
  for (SharedRecord& original : records) {
    Record& record =
        changed.emplace_back(*std::exchange(original, {}));  // so that the file is not held twice
    record.swept = names;
    const NamedTexts cells = std::exchange(record.other_cells, {});
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (name_of_column.contains(column))
        record.parameters.emplace_back(name_of_column.at(column), cells[column].second);
      if (!name_of_column.contains(column)) record.other_cells.push_back(cells[column]);
    }
  }
  records = as_read_back(std::move(changed), recording);
  return names;
}

Records read_ours(const std::string& bytes, const std::string& name, std::vector<std::string>& notes) {
  Records records = read_timing_csv(bytes, name);
  notes.push_back(fmt::format("a timing CSV with {}; the time is median_ms, in milliseconds",
                              counted(static_cast<double>(records.size()), "row")));
  if (const auto names = find_parameters(records); !names.empty())
    notes.push_back("taken as parameters, since they tell a kernel's rows apart: " + listed(names, "and"));
  std::vector<std::string> unused;
  for (const auto& [column, cell] : records.front()->other_cells) {
    if (column != tool_column && column != statistic_column && column != source_hash_column)
      unused.push_back(in_quotes(column));
  }
  if (!unused.empty()) notes.push_back("columns kept but not used: " + listed(unused, "and"));
  return records;
}

ForeignFile read_foreign(const std::string& bytes, Format format) {
  if (format == Format::unknown) {
    throw InputError(
        "it is not a timing CSV, since no line has a column named median_ms, nor the CSV or JSON of nvbench "
        "or Google Benchmark");
  }
  if (format == Format::other_json)
    throw InputError(
        "it is JSON, but has no \"benchmarks\" of nvbench or Google Benchmark; from `bench`, take the --csv");
  const std::string text = decode_text(bytes);
  if (format == Format::json) return read_foreign_json(text);
  return format == Format::google_csv ? read_google_csv(text) : read_nvbench_csv(text);
}

}  // namespace

bool is_timing_file(std::string_view first_64_kib) {
  const Format format = format_of(first_64_kib);
  return format != Format::unknown && format != Format::ours_at_best && format != Format::other_json;
}

Records read_timings(const std::string& bytes, const std::string& name, std::vector<std::string>* notes,
                     Records* errors) {
  const Format format = format_of(bytes);
  std::vector<std::string> remarks;
  Records records;
  if (format == Format::ours || format == Format::ours_at_best) {
    records = read_ours(bytes, name, remarks);
  } else {
    try {
      const ForeignFile file = read_foreign(bytes, format);
      remarks = file.notes();
      records = file.records(name);
      if (errors != nullptr) std::ranges::copy(file.failed_records(name), std::back_inserter(*errors));
    } catch (const InputError& error) {
      throw InputError(name + ": " + error.what());
    }
  }
  for (const std::string& remark : remarks) {
    if (notes != nullptr) notes->push_back(fmt::format("{}: {}", name, remark));
  }
  return records;
}

}  // namespace gx
