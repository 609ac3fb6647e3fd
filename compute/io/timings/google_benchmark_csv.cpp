#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/timings/foreign_table.h"
#include "compute/io/timings/google_benchmark.h"

namespace gx {
namespace {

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
