#include "compute/io/text/numbers.h"

#include <charconv>
#include <cmath>

#include "compute/core/text.h"

namespace gx {
namespace {

template <class T>
std::optional<T> parse_whole_text(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::optional<Index> parse_power(std::string_view text) {
  const auto caret = text.find('^');
  const auto sign = text.find_first_of("+-", caret);
  const auto base = parse_digits(text.substr(0, caret));
  const auto exponent = parse_digits(text.substr(caret + 1, sign - caret - 1));
  const auto offset =
      sign == std::string_view::npos ? std::optional<Index>(0) : parse_digits(text.substr(sign));
  if (!base || !exponent || !offset || *base < 2) return std::nullopt;
  Index value = 1;
  for (Index i = 0; i < *exponent; ++i) {
    if (__builtin_mul_overflow(value, *base, &value)) return std::nullopt;
  }
  if (__builtin_add_overflow(value, *offset, &value)) return std::nullopt;
  return value;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  constexpr std::string_view typeset_minus = "−";
  if (text.starts_with(typeset_minus))
    return parse_real("-" + std::string(text.substr(typeset_minus.size())));
  // By way of an exponent, so that 7% is the same double as 0.07.
  if (text.ends_with('%'))
    return parse_whole_text<double>(std::string(trimmed(text.substr(0, text.size() - 1))) + "e-2");
  return parse_whole_text<double>(text);
}

std::optional<double> parse_fraction(std::string_view text) {
  const auto slash = text.find('/');
  if (slash == std::string_view::npos) return parse_real(text);
  const auto above = parse_real(trimmed(text.substr(0, slash)));
  const auto below = parse_real(trimmed(text.substr(slash + 1)));
  return above && below && *below > 0 ? std::optional(*above / *below) : std::nullopt;
}

std::optional<Index> parse_digits(std::string_view text) { return parse_whole_text<Index>(text); }

std::optional<Index> parse_integer(std::string_view text) {
  if (text.find('^') != std::string_view::npos) return parse_power(text);
  if (const auto digits = parse_digits(text)) return digits;
  const auto real = parse_real(text);
  if (!real || *real != std::trunc(*real) || std::abs(*real) > 0x1p53) return std::nullopt;
  return static_cast<Index>(*real);
}

std::optional<double> parse_number(std::string_view text) {
  if (const auto integer = parse_integer(text)) return static_cast<double>(*integer);
  return parse_real(text);
}

}  // namespace gx
