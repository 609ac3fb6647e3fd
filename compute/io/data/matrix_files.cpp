// Text formats whose header states the matrix's size and type.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "compute/core/errors.h"
#include "compute/core/host_memory.h"
#include "compute/core/text.h"
#include "compute/io/data/table.h"
#include "compute/io/data/text_formats.h"
#include "compute/io/text/numbers.h"

namespace gx {
namespace {

/// Zeros, if the stated size is one that the host can hold.
Array zeros(ElementType type, double rows, double columns) {
  if (!(rows >= 0 && columns >= 0) || rows != std::trunc(rows) || columns != std::trunc(columns))
    throw InputError("its size is not two whole numbers");
  if (!(std::max(rows, 1.0) * std::max(columns, 1.0) * 32 < static_cast<double>(available_host_memory())))
    throw InputError(
        fmt::format("its {:.0f}×{:.0f} numbers would not fit in memory, zeros included", rows, columns));
  Array array(type, {static_cast<Index>(rows), static_cast<Index>(columns)});
  std::fill_n(array.writable(), array.bytes(), std::byte{});
  return array;
}

void require_shape(const Array& numbers, double rows, double columns) {
  if (static_cast<double>(numbers.rows()) == rows &&
      (rows == 0 || static_cast<double>(numbers.columns()) == columns))
    return;
  throw InputError(fmt::format("its header promises {} of {}, but it has {} of {}", counted(rows, "line"),
                               counted(columns, "number"), numbers.rows(), numbers.columns()));
}

Data with_numbers(const Data& read, Array numbers) {
  return {.numbers = std::move(numbers), .rounded = read.rounded};
}

/// Adds element `index` of `entries` to the matrix, or 1 if there is none, and `mirror` times that across the
/// diagonal.
void add_entry(Array& matrix, Index row, Index column, const Array& entries, std::optional<Index> index,
               int mirror) {
  const auto add = [&]<class T>(T) {
    const T value = index ? entries.data<T>()[*index] : 1;
    T& element = matrix.writable<T>()[row * matrix.columns() + column];
    if (std::abs(static_cast<long double>(element) + value) >= 0x1p63L && std::is_integral_v<T>)
      throw InputError(fmt::format("its entries for row {}, column {} pass 2^63", row + 1, column + 1));
    element += value;
    if (mirror != 0 && row != column)
      matrix.writable<T>()[column * matrix.columns() + row] = mirror * element;
  };
  matrix.type() == ElementType::i64 ? add(Index{}) : add(double{});
}

/// Each entry is a row and a column, counted from 1, and then its value if it has one.
void add_sparse(Array& matrix, const Array& entries, int mirror) {
  const Index width = entries.columns();
  for (Index i = 0; i < entries.rows(); ++i) {
    const auto place = [&](Index axis) {
      const double number = entries.at(i * width + axis);
      if (number >= 1 && number <= static_cast<double>(matrix.shape()[axis]) && number == std::trunc(number))
        return static_cast<Index>(number) - 1;
      throw InputError(
          fmt::format("entry {} lies outside its {}×{} matrix, whose rows and columns count from 1", i + 1,
                      matrix.rows(), matrix.columns()));
    };
    add_entry(matrix, place(0), place(1), entries, width > 2 ? std::optional(i * width + 2) : std::nullopt,
              mirror);
  }
}

/// Column by column. A mirrored matrix gives its lower half, and a skew one no diagonal.
void add_dense(Array& matrix, const Array& entries, int mirror) {
  const auto side = static_cast<double>(matrix.rows());
  require_shape(entries, mirror == 0 ? static_cast<double>(matrix.size()) : side * (side + mirror) / 2, 1);
  Index next = 0;
  for (Index column = 0; column < matrix.columns(); ++column) {
    for (Index row = mirror == 0 ? 0 : column + (mirror < 0 ? 1 : 0); row < matrix.rows(); ++row)
      add_entry(matrix, row, column, entries, next++, mirror);
  }
}

/// Tabs, and the no-break spaces of a copy from a web page, become plain ones.
std::string with_plain_spaces(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  for (std::size_t at = 0; (at = text.find("\u00A0", at)) != std::string::npos;) text.replace(at, 2, "  ");
  return text;
}

/// Only the start of the text, where its header is.
std::string start_of(const std::string& text) { return lowercase(with_plain_spaces(text.substr(0, 1000))); }

/// Between spaces. `comment` starts one.
Cells split_words(std::string text, char comment) {
  text = with_plain_spaces(std::move(text));
  std::ranges::replace(text, comment, '#');
  for (std::size_t at = 0; (at = text.find('#', at)) != std::string::npos; at = text.find('\n', at)) {
    if (at + 1 < text.size() && text[at + 1] != '\n') text[at + 1] = ' ';
  }
  return {std::move(text), ' '};
}

Array octave_range(const Array& range) {
  require_shape(range, 1, 3);
  const double steps = (range.at(1) - range.at(0)) / range.at(2);
  // The slack keeps an end that rounding would push just past the limit.
  Array numbers = zeros(ElementType::f64, 1, std::max(0.0, std::floor(steps * (1 + 1e-15)) + 1));
  for (Index i = 0; i < numbers.size(); ++i)
    numbers.writable<double>()[i] = range.at(0) + static_cast<double>(i) * range.at(2);
  return numbers.converted(range.type());
}

}  // namespace

std::optional<Data> read_matrix_market(const std::string& text, Reader& reader) {
  const std::string start = start_of(text);
  const std::size_t mark = start.find("%matrixmarket");
  if (mark == std::string::npos) return std::nullopt;
  const auto banner = words_of(start.substr(mark, start.find('\n', mark) - mark));
  static const std::map<std::string, int> mirrors{{"general", 0}, {"symmetric", 1}, {"skew-symmetric", -1}};
  if (banner.size() != 5 || (banner[2] != "array" && banner[2] != "coordinate") || banner[3] == "complex" ||
      !mirrors.contains(banner[4]))
    throw InputError("give a Matrix Market array or coordinate matrix of real or whole numbers");
  const bool sparse = banner[2] == "coordinate";
  const int mirror = mirrors.at(banner[4]);
  const Cells cells = split_words(text, '%');
  const Array size = read_numbers(cells, {0, std::min<Index>(1, cells.size())}, reader).numbers;
  require_shape(size, 1, sparse ? 3 : 2);
  const Data entries = read_numbers(cells, {1, cells.size()}, reader);
  Array matrix = zeros(entries.numbers.type(), size.at(0), size.at(1));
  if (mirror != 0 && matrix.rows() != matrix.columns())
    throw InputError("it is " + banner[4] + ", but not square");
  if (sparse) require_shape(entries.numbers, size.at(2), banner[3] == "pattern" ? 2 : 3);
  (sparse ? add_sparse : add_dense)(matrix, entries.numbers, mirror);
  reader.reading.format = fmt::format("Matrix Market ({}, {})", banner[2], banner[4]);
  return with_numbers(entries, matrix);
}

std::optional<Data> read_octave(const std::string& text, Reader& reader) {
  const std::vector<std::string> words = words_of(start_of(text));
  const auto has = [&](const char* key) { return !std::ranges::search(words, std::array{"#", key}).empty(); };
  if (!has("name:") || !has("type:")) return std::nullopt;
  const Cells cells = split_words(text, '#');
  std::map<std::string, std::string> header;
  for (Index i = 0; i < cells.comments(); ++i) {
    const Row row = cells.comment(i);
    if (row.cells.size() < 3) continue;
    if (row.cells[1] == "name:" && header.contains("name:"))
      throw InputError(
          fmt::format("line {} starts a second variable, {}; save one", row.line, in_quotes(row.cells[2])));
    header[row.cells[1]] = fmt::to_string(fmt::join(std::span(row.cells).subspan(2), " "));
  }
  const std::string type = header["type:"];
  const auto is = [&](const char* word) { return type.find(word) != std::string::npos; };
  // Anyone may write "# name:" and "# type:" above their numbers.
  if (header.size() == 2 && !is("scalar") && !is("range") && !is("matrix")) return std::nullopt;
  if (is("complex") || is("permutation") || !(is("matrix") || is("scalar") || is("range") || is("bool")))
    throw InputError("its type is " + in_quotes(type) + "; save a matrix of real numbers");
  reader.reading.format = fmt::format("Octave's {} {}", type, in_quotes(header["name:"]));

  const bool by_columns = header.contains("ndims:");
  Data read = read_numbers(cells, {by_columns ? std::min<Index>(1, cells.size()) : 0, cells.size()}, reader);
  if (is("range")) return with_numbers(read, octave_range(read.numbers));
  if (!by_columns && !header.contains("rows:")) return read;
  const Array size = by_columns ? read_numbers(cells, {0, std::min<Index>(1, cells.size())}, reader).numbers
                                : Array::of<double>({parse_real(header["rows:"]).value_or(-1),
                                                     parse_real(header["columns:"]).value_or(-1)});
  if (size.size() != 2) throw InputError(fmt::format("it has {} dimensions; save one or two", size.size()));
  Array matrix = zeros(read.numbers.type(), size.at(0), size.at(1));
  if (by_columns) {
    add_dense(matrix, read.numbers, 0);
  } else if (is("sparse")) {
    require_shape(read.numbers, parse_real(header["nnz:"]).value_or(0), 3);
    add_sparse(matrix, read.numbers, 0);
  } else if (is("diagonal")) {
    require_shape(read.numbers, std::min(size.at(0), size.at(1)), 1);
    for (Index i = 0; i < read.numbers.size(); ++i) add_entry(matrix, i, i, read.numbers, i, 0);
  } else {
    require_shape(read.numbers, size.at(0), size.at(1));
    return read;
  }
  return with_numbers(read, matrix);
}

}  // namespace gx
