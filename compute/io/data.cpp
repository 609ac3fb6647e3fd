#include "compute/io/data.h"

#include <fmt/format.h>

#include <filesystem>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/files.h"
#include "compute/io/npy.h"
#include "compute/io/table.h"

namespace gx {
namespace {

Data parse_hex(const std::string& text) {
  std::vector<std::uint8_t> digits;
  const std::string lower = lowercase(text);
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const auto is_gap = [&](std::size_t place) {
      return std::string_view(" \t\r\n,:").find(lower[place]) != std::string_view::npos;
    };
    if (is_gap(i)) continue;
    if (lower.compare(i, 2, "0x") == 0 && (i == 0 || is_gap(i - 1))) {
      ++i;
      continue;
    }
    const auto digit = std::string_view("0123456789abcdef").find(lower[i]);
    if (digit == std::string_view::npos) {
      throw InputError(
          fmt::format("character {}, at the start of {}, is not a hex digit (0-9, a-f); for plain bytes, "
                      "write text:WORDS or file:PATH",
                      i + 1, in_quotes(text.substr(i))));
    }
    digits.push_back(static_cast<std::uint8_t>(digit));
  }
  return make_data(Array::of(digits));
}

Data bytes_as_hex(std::string_view bytes) {
  std::vector<std::uint8_t> digits;
  for (const unsigned char byte : bytes)
    digits.insert(digits.end(), {static_cast<std::uint8_t>(byte / 16), static_cast<std::uint8_t>(byte % 16)});
  return make_data(Array::of(digits));
}

Data shape_as(const ParameterSpec& spec, const Array& numbers) {
  if (spec.kind == ParameterKind::list) {
    if (numbers.rows() > 1 && numbers.columns() > 1) {
      throw InputError(
          fmt::format("there are {} rows of {} numbers; give one row or one column, with decimal points",
                      numbers.rows(), numbers.columns()));
    }
    return make_data(numbers.reshaped({numbers.size()}));
  }
  if (numbers.size() == 0) throw InputError("there are no numbers; give " + spec.expectation());
  const Array matrix = numbers.shape().size() == 2 ? numbers : numbers.reshaped({1, numbers.size()});
  if (spec.kind == ParameterKind::matrix) return make_data(matrix);
  if (spec.kind == ParameterKind::hex)
    throw InputError("a .npy file cannot be used; give hex digits as text");
  if (matrix.columns() != std::ssize(spec.columns)) {
    throw InputError(fmt::format("there are {} columns; give {}, in that order", matrix.columns(),
                                 listed(own_names(spec.columns), "and")));
  }
  return make_data(matrix, own_names(spec.columns));
}

Data parse_text(const ParameterSpec& spec, const std::string& text, bool saved) {
  if (saved && trimmed(text).empty()) throw InputError("the file is empty");
  if (spec.kind == ParameterKind::hex) return parse_hex(text);
  Cells cells = saved ? split_saved(text) : split_typed(text);
  if (spec.kind == ParameterKind::table) return to_table(cells, spec.columns);
  if (saved) cells = without_labels(std::move(cells));
  return shape_as(spec, to_matrix(std::move(cells)));
}

}  // namespace

Data parse_data(const ParameterSpec& spec, const std::string& text) {
  std::string origin = spec.name;
  try {
    if (spec.kind == ParameterKind::hex && text.starts_with("text:")) return bytes_as_hex(text.substr(5));
    if (spec.kind == ParameterKind::hex && text.starts_with("file:"))
      return bytes_as_hex(read_file(text.substr(5)));
    // What was pasted from a spreadsheet or an editor is read as its file would be.
    if (text.find_first_of("\t\r\n") != std::string::npos) return parse_text(spec, decode_text(text), true);
    if (!text.starts_with('@')) return parse_text(spec, text, false);
    const std::string bytes = read_file(text.substr(1));
    origin += "=" + text;
    return is_npy(bytes) ? shape_as(spec, parse_npy(bytes)) : parse_text(spec, decode_text(bytes), true);
  } catch (const InputError& error) {
    std::error_code ignored;
    const bool forgot_mark = std::filesystem::is_regular_file(text, ignored);
    throw InputError(origin + ": " + (forgot_mark ? "to read that file, write @" + text : error.what()),
                     spec.name);
  }
}

}  // namespace gx
