#include "compute/io/data/table.h"

#include <fmt/format.h>

#include <numeric>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/data/text_formats.h"
#include "compute/io/text/bad_cell.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

/// Whether it is written as a whole number, and f64 does not hold that.
bool was_rounded(const std::string& text, double real) {
  if (std::abs(real) < 0x1p53 || text.find_first_not_of("+-0123456789") != std::string::npos) return false;
  return !text.ends_with(fmt::format("{:.0f}", std::abs(real)));
}

std::string plain_cell(const Row& row, std::size_t column, const Notation& notation, char mark) {
  const std::string& cell = row.cells[column];
  if (auto text = notation.plain(cell, mark)) return *std::move(text);
  throw bad_cell(row.line, column + 1, cell, fmt::format("a number such as -12{}5", mark));
}

/// Learns the notation, and holds every row to the first one's width.
Notation survey(const Cells& cells, const Body& body, const std::vector<std::size_t>& columns) {
  const Row model = cells.row(body.first);
  Notation notation(cells.delimiter());
  for (Index i = body.first; i < body.end; ++i) {
    const Row row = cells.row(i);
    if (row.cells.size() != model.cells.size()) {
      throw InputError(fmt::format("line {} has {}, but line {} has {}", row.line,
                                   counted(static_cast<double>(row.cells.size()), "value"), model.line,
                                   model.cells.size()));
    }
    for (const std::size_t column : columns) notation.learn(row.cells[column], row.line);
  }
  return notation;
}

/// Whether the commas of lines such as "0,5" stand inside one column of numbers.
bool is_one_column(const Cells& cells, bool is_list, const Reader& reader) {
  std::vector<Row> parted;
  Index whole = 0;
  std::size_t header_width = 0;
  for (Index i = 0; i < std::min<Index>(cells.size(), 1000); ++i) {
    Row row = cells.row(i);
    if (std::ranges::none_of(row.cells, is_number)) {
      if (parted.empty()) header_width = row.cells.size();
    } else if (row.cells.size() > 7 || row.cells[0].empty() ||
               !is_number(fmt::to_string(fmt::join(row.cells, ",")))) {
      return false;
    } else if (row.cells.size() == 1) {
      ++whole;
    } else {
      parted.push_back(std::move(row));
    }
  }
  if (parted.empty() || header_width == parted[0].cells.size()) return false;
  const std::string line = fmt::to_string(fmt::join(parted[0].cells, ","));
  if (cells.text().find(line) == std::string::npos) return false;  // it has spaces or quotes
  if (reader.told("decimal") == "comma") return true;
  const bool lone = parted.size() == 1 && whole == 0;
  // A matrix is hardly ever one number.
  if (lone ? parted[0].cells.size() > 2 || !(is_list || line.starts_with("0,")) : !is_list) return false;
  if (parted.size() > 1 && (whole > 0 || header_width == 1)) return true;
  return reader.ask("decimal",
                    fmt::format("line {}: {} could be one number or two; give decimal=comma for one, "
                                "or decimal=point for two",
                                parted[0].line, in_quotes(line))) == "comma";
}

}  // namespace

Data read_numbers(const Cells& cells, const Body& body, Reader& reader) {
  if (body.first >= body.end) return {Array(ElementType::i64, {0, 0})};
  std::vector<std::size_t> columns(cells.row(body.first).cells.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::erase_if(columns, [&](std::size_t column) { return body.columns_left_out.contains(column); });
  const Notation notation = survey(cells, body, columns);
  const char mark = notation.mark(reader);
  const Shape shape{body.end - body.first, std::ssize(columns)};
  if (element_count(shape) > 1 << 20 && 16 * element_count(shape) > available_host_memory())
    throw InputError(fmt::format("its {} would not fit in memory",
                                 counted(static_cast<double>(element_count(shape)), "number")));

  Array reals(ElementType::f64, shape);
  Array wholes(ElementType::i64, shape);
  bool all_whole = true;
  std::string rounded;
  Index next = 0;
  for (Index i = body.first; i < body.end; ++i) {
    const Row row = cells.row(i);
    for (const std::size_t column : columns) {
      const std::string text = plain_cell(row, column, notation, mark);
      const double real = reals.writable<double>()[next] = parse_real(text).value_or(0);
      const auto whole = all_whole && text != "-0" ? parse_digits(text) : std::nullopt;
      all_whole = whole.has_value();
      if (whole) wholes.writable<Index>()[next] = *whole;
      if (rounded.empty() && was_rounded(text, real))
        rounded = fmt::format("{} on line {}", in_quotes(text), row.line);
      ++next;
    }
  }
  return all_whole ? Data{wholes} : Data{.numbers = reals, .rounded = rounded};
}

Data read_saved_numbers(std::string text, bool is_list, Reader& reader) {
  if (auto data = read_matrix_market(text, reader)) return *data;
  if (auto data = read_octave(text, reader)) return *data;
  std::optional<Cells> printed = split_printout(text, reader);
  if (!printed) printed = split_bracketed(text, is_list, reader);
  if (!printed && has_typed_rows(text)) printed = split_typed(text, reader);
  if (printed) return read_numbers(*printed, {0, printed->size()}, reader);

  Cells cells = split_saved(std::move(text));
  if (cells.delimiter() == ',' && is_one_column(cells, is_list, reader)) cells = Cells(cells.text(), '\t');
  reader.reading.format = cells.format();
  settle_comments(cells, reader);
  return read_numbers(cells, find_body(cells, is_list, reader), reader);
}

Data read_typed_numbers(const std::string& text, bool is_list, Reader& reader) {
  std::optional<Cells> cells = split_bracketed(text, is_list, reader);
  if (!cells) cells = split_typed(text, reader);
  return read_numbers(*cells, {0, cells->size()}, reader);
}

}  // namespace gx
