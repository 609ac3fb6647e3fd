#include "compute/io/table.h"

#include <fmt/format.h>

#include <cctype>
#include <numeric>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/notation.h"
#include "compute/io/numbers.h"

namespace gx {
namespace {

using Rows = std::span<const Row>;

/// Rewrites these columns as plain numbers.
void make_plain(std::span<Row> rows, const std::vector<std::size_t>& columns, char delimiter) {
  Notation notation(delimiter);
  for (const Row& row : rows) {
    for (const std::size_t column : columns) notation.learn(row.cells[column], row.line);
  }
  const char mark = notation.mark();
  for (Row& row : rows) {
    for (const std::size_t column : columns) {
      std::string& cell = row.cells[column];
      std::optional<std::string> plain = notation.plain(cell, mark);
      if (!plain) {
        throw InputError(fmt::format("line {}, column {}: {} is not a number such as -12{}5", row.line,
                                     column + 1, cell.empty() ? "an empty cell" : in_quotes(cell), mark));
      }
      cell = *std::move(plain);
    }
  }
}

Array to_numbers(Rows rows, const std::vector<std::size_t>& columns) {
  std::vector<double> reals;
  std::vector<Index> integers;
  for (const Row& row : rows) {
    for (const std::size_t column : columns) {
      reals.push_back(parse_real(row.cells[column]).value_or(0));
      const auto integer = parse_digits(row.cells[column]);
      if (integer && row.cells[column] != "-0") integers.push_back(*integer);
    }
  }
  const Array numbers = integers.size() == reals.size() ? Array::of(integers) : Array::of(reals);
  return numbers.reshaped({std::ssize(rows), std::ssize(columns)});
}

bool is_number(const std::string& cell) {
  return Notation(';').plain(cell, '.') || Notation(';').plain(cell, ',');
}

/// A row of data with a mistyped or missing cell must not pass for a title, or it would vanish in silence.
bool is_label(const Row& row, std::size_t data_width) {
  constexpr std::array missing_marks{"na", "n/a", "null", "none"};
  const std::string first = lowercase(row.cells.front());
  const auto initial = static_cast<unsigned char>(first.empty() ? 'a' : first[0]);
  const bool worded = (std::isalpha(initial) != 0 || initial > 127) && !is_number(first) &&
                      std::ranges::count(missing_marks, first) == 0;
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(row.cells, is_number));
  return worded && row.cells != std::vector<std::string>{""} &&
         (numbers == 0 || (row.cells.size() != data_width && numbers < data_width));
}

/// pandas and R put row numbers under an empty name, and people under one of a few.
bool has_index_column(Rows rows) {
  constexpr std::array names{"", "#", "index", "idx", "id", "row", "no", "no.", "nr", "nr.", "unnamed: 0"};
  if (rows.size() < 2 || std::ranges::count(names, lowercase(rows[0].cells[0])) == 0) return false;
  const auto first = parse_digits(rows[1].cells[0]);
  if (!first || (*first != 0 && *first != 1)) return false;
  Index expected = *first;
  return std::ranges::all_of(rows.subspan(1), [&](const Row& row) {
    return row.cells.size() > 1 && parse_digits(row.cells[0]) == expected++;
  });
}

void require_width(const Row& row, const Row& model) {
  if (row.cells.size() == model.cells.size()) return;
  throw InputError(fmt::format("line {} has {}, but line {} has {}", row.line,
                               counted(static_cast<double>(row.cells.size()), "value"), model.line,
                               model.cells.size()));
}

/// "Dividend yield" and "dividend_yield" are both "dividendyield".
std::string plain_title(const std::string& title) {
  std::string plain = lowercase(title);
  std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return plain;
}

/// The place of the column that goes by one of `names`, the first of which is its own.
std::optional<std::size_t> find_column(const Row& header, const std::vector<std::string>& names) {
  std::vector<std::string> titles(header.cells.size());
  std::ranges::transform(header.cells, titles.begin(), plain_title);
  for (const std::string& name : names) {
    const auto count = std::ranges::count(titles, name);
    if (count > 1) throw InputError(fmt::format("line {} names the column {} twice", header.line, name));
    if (count == 1) return std::ranges::find(titles, name) - titles.begin();
  }
  return std::nullopt;
}

std::string place_of_word(const Row& row, std::size_t column, const std::vector<std::string>& words) {
  const std::string& cell = row.cells[column];
  std::vector<std::string> names;
  for (const std::string& spellings : words) {
    const auto known = split(spellings, '|');
    if (std::ranges::count(known, lowercase(cell)) > 0) return std::to_string(names.size());
    names.push_back(known.front());
  }
  throw InputError(fmt::format("line {}, column {}: {} is not {}", row.line, column + 1,
                               cell.empty() ? "an empty cell" : in_quotes(cell), listed(names)));
}

std::optional<Data> read_under(const Row& header, Rows body, const std::vector<ColumnSpec>& wanted,
                               char delimiter) {
  std::vector<ColumnSpec> found;
  std::vector<std::size_t> columns;
  std::string near_miss;
  for (const ColumnSpec& spec : wanted) {
    const auto names = split(spec.names, '|');
    const auto resembles = [&](const std::string& title) {
      return plain_title(title).starts_with(names.front());
    };
    if (const auto column = find_column(header, names)) {
      found.push_back(spec);
      columns.push_back(*column);
    } else if (const auto title = std::ranges::find_if(header.cells, resembles);
               title != header.cells.end()) {
      near_miss = fmt::format("line {}: is the column {} meant for {}? Give it that name, or one unlike it",
                              header.line, in_quotes(*title), names.front());
    }
  }
  if (found.size() < 2) return std::nullopt;
  if (!near_miss.empty()) throw InputError(near_miss);
  std::vector<Row> text{header};
  text.insert(text.end(), body.begin(), body.end());
  for (Row& row : text) {
    if (row.cells.size() > header.cells.size()) require_width(row, header);
    row.cells.resize(header.cells.size());
  }
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i].words.empty()) numeric.push_back(columns[i]);
  }
  make_plain(std::span(text).subspan(1), numeric, delimiter);
  std::vector<Row> numbered(text.begin() + 1, text.end());
  for (Row& row : numbered) {
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!found[i].words.empty()) row.cells[columns[i]] = place_of_word(row, columns[i], found[i].words);
    }
  }
  Data table = make_data(to_numbers(numbered, columns), own_names(found));
  table.text = std::make_shared<const std::vector<Row>>(std::move(text));
  return table;
}

}  // namespace

Array to_matrix(Cells cells) {
  if (cells.rows.empty()) return {ElementType::i64, {0, 0}};
  for (const Row& row : cells.rows) require_width(row, cells.rows.front());
  std::vector<std::size_t> columns(cells.rows.front().cells.size());
  std::iota(columns.begin(), columns.end(), 0);
  make_plain(cells.rows, columns, cells.delimiter);
  return to_numbers(cells.rows, columns);
}

Cells without_labels(Cells cells) {
  auto& rows = cells.rows;
  std::size_t first = 0;
  for (; first + 1 < rows.size(); ++first) {
    if (has_index_column(Rows(rows).subspan(first))) {
      for (Row& row : std::span(rows).subspan(++first)) row.cells.erase(row.cells.begin());
      break;
    }
    const std::size_t width = rows.back().cells.size();
    const bool after_header =
        first > 0 && rows[first - 1].cells.size() == width && rows[first - 1].line + 1 == rows[first].line;
    if (!is_label(rows[first], width) || (after_header && rows[first].cells.size() == width)) break;
  }
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(first));
  return cells;
}

std::vector<std::string> own_names(const std::vector<ColumnSpec>& wanted) {
  std::vector<std::string> names(wanted.size());
  std::ranges::transform(wanted, names.begin(),
                         [](const ColumnSpec& spec) { return split(spec.names, '|').front(); });
  return names;
}

Data to_table(const Cells& cells, const std::vector<ColumnSpec>& wanted) {
  constexpr std::size_t most_title_lines = 1000;
  for (std::size_t i = 0; i < std::min(cells.rows.size(), most_title_lines); ++i) {
    if (auto table = read_under(cells.rows[i], Rows(cells.rows).subspan(i + 1), wanted, cells.delimiter))
      return *table;
  }
  if (cells.heading_comment) {
    if (auto table = read_under(*cells.heading_comment, cells.rows, wanted, cells.delimiter)) return *table;
  }
  throw InputError("no line is a header with names such as " + listed(own_names(wanted)));
}

}  // namespace gx
