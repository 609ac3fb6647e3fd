#include "compute/io/timings/foreign_table.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/bad_cell.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

/// The header decides, since the lines on the machine that come before it may hold more numbers than the
/// rows.
char delimiter_beside(const std::string& key, std::string_view text) {
  std::pair<std::ptrdiff_t, char> commonest{0, ','};
  for (const std::string& line : split(lowercase(text.substr(0, 1 << 16)), '\n')) {
    if (line.find(key) == std::string::npos) continue;
    for (const char delimiter : {',', ';', '\t', '|'})
      commonest = std::max(commonest, {std::ranges::count(line, delimiter), delimiter});
  }
  return commonest.second;
}

}  // namespace

ForeignTable::ForeignTable(const std::string& text, const std::string& key)
    : delimiter_(delimiter_beside(key, text)) {
  const Cells cells(text, delimiter_);
  for (Index i = 0; i < cells.size(); ++i) {
    Row row = cells.row(i);
    if (header.cells.empty()) {
      if (std::ranges::count(row.cells, key, lowercase) > 0) header = std::move(row);
    } else if (row.cells != header.cells) {  // files that were joined repeat it
      rows.push_back(std::move(row));
    }
  }
  if (header.cells.empty()) throw InputError("no line has a column named " + key);
  std::ranges::transform(header.cells, std::back_inserter(names), lowercase);
}

std::size_t ForeignTable::column(const std::string& name) const {
  return std::ranges::find(names, name) - names.begin();
}

void ForeignTable::prepare(const std::function<bool(const std::string& name)>& holds_times) {
  Notation notation(delimiter_);
  for (const Row& row : rows) {
    if (row.cells.size() > names.size()) {
      throw InputError(
          fmt::format("line {} has {} cells, but the header has {}; put a name with a comma in quotes",
                      row.line, row.cells.size(), names.size()));
    }
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (holds_times(names[i])) notation.learn(row.cells[i], row.line);
    }
  }
  mark_ = notation.mark();
}

std::string ForeignTable::text(const Row& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : std::string();
}

std::string ForeignTable::plain(const Row& row, std::size_t column) const {
  return Notation(delimiter_).plain(text(row, column), mark_).value_or(text(row, column));
}

double ForeignTable::number(const Row& row, std::size_t column) const {
  const std::string cell = text(row, column);
  if (cell.empty()) return 0;
  const auto value = parse_real(plain(row, column));
  if (!value) refuse(row, column, mark_ == ',' ? "a number such as 12,5" : "a number such as 12.5");
  // A spreadsheet with decimal commas takes the tool's 44.485 for over forty thousand.
  const bool is_count = names[column] == "iterations" || names[column].starts_with("samples");
  if (mark_ == ',' && !is_count && cell.find('.') != std::string::npos && value != parse_real(cell) &&
      parse_real(cell))
    refuse(
        row, column,
        "clear, since its point could be a decimal mark or a thousands separator; use the tool's own file");
  return *value;
}

void ForeignTable::refuse(const Row& row, std::size_t column, const std::string& expectation) const {
  throw bad_cell(row.line, text(header, column), text(row, column), expectation);
}

}  // namespace gx
