#include "compute/io/text/notation.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "compute/io/text/reader.h"

namespace gx {
namespace {

std::size_t digits_at(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

/// India writes 12,34,567: pairs of digits, up to the last three.
bool is_group(std::string_view text, char mark) {
  const std::size_t digits = digits_at(text);
  return digits == 3 || (digits == 2 && mark == '.' && text.substr(2).starts_with(',') &&
                         is_group(text.substr(3, 16), mark));
}

}  // namespace

void Notation::learn(const std::string& cell, Index line) {
  const bool has_comma = cell.find(',') != std::string::npos;
  if (saw_comma_ || (!has_comma && (saw_point_ || cell.find('.') == std::string::npos))) return;
  const bool by_point = plain(cell, '.').has_value();
  const bool by_comma = plain(cell, ',').has_value();
  saw_point_ |= by_point && !by_comma;
  saw_comma_ |= by_comma && !by_point;
  // Semicolons are the sign of a country in which 1.234 is over a thousand.
  if (by_point && by_comma && (has_comma || delimiter_ == ';') && unclear_.empty())
    unclear_ =
        fmt::format("line {}: {} could have a decimal mark or a thousands separator", line, in_quotes(cell));
}

char Notation::mark() const {
  if (!is_clear()) throw InputError(unclear_ + "; give one number more or fewer than three decimals");
  return saw_comma_ ? ',' : '.';
}

char Notation::mark(Reader& reader) const {
  const std::string word = is_clear()
                               ? reader.told("decimal")
                               : reader.ask("decimal", unclear_ + "; give decimal=point or decimal=comma");
  if (word.empty() ? !saw_comma_ : word == "point") return '.';
  reader.reading.notes.emplace_back("the decimal mark is a comma");
  return ',';
}

std::optional<std::string> Notation::plain(const std::string& cell, char mark) const {
  if (mark == '.' && parse_real(cell)) return cell;
  // Between commas, a space is more likely to part two numbers.
  const std::array<std::string_view, 7> separators{
      mark == '.' ? "," : ".", "'", "’", "\u00A0", "\u202F", "\u2009", delimiter_ == ',' ? "'" : " "};
  const std::size_t start = std::min(cell.find_first_of("0123456789.,"), cell.size());
  const std::size_t lead = digits_at(std::string_view(cell).substr(start));
  std::string text = cell.substr(0, start + lead);
  std::string_view rest = std::string_view(cell).substr(start + lead);
  const auto* separator =
      std::ranges::find_if(separators, [&](std::string_view each) { return rest.starts_with(each); });
  if (separator != separators.end() && lead >= 1 && lead <= 3 && cell[start] != '0') {
    while (rest.starts_with(*separator) && is_group(rest.substr(separator->size()), mark)) {
      rest.remove_prefix(separator->size());
      text += rest.substr(0, digits_at(rest));
      rest.remove_prefix(digits_at(rest));
    }
    // An exponent follows a decimal mark, and never a group.
    if (rest.starts_with('e') || rest.starts_with('E')) return std::nullopt;
  }
  if (rest.starts_with(separators.front())) return std::nullopt;
  text += rest.starts_with(mark) ? "." + std::string(rest.substr(1)) : std::string(rest);
  return parse_real(text) ? std::optional(std::move(text)) : std::nullopt;
}

bool is_number(const std::string& cell) {
  return Notation(';').plain(cell, '.') || Notation(';').plain(cell, ',');
}

bool is_missing(const std::string& cell) {
  constexpr std::array marks{"",    "-",    "--",   "–",   "—",    ".",   "na",
                             "n/a", "#n/a", "<na>", "nan", "null", "none"};
  return cell.size() <= 4 && std::ranges::count(marks, lowercase(cell)) > 0;
}

}  // namespace gx
