#pragma once

#include <optional>
#include <string_view>

#include "compute/core/array.h"

namespace gx {

/// A decimal number with a point, a percentage, "nan" or "inf", whatever the locale.
std::optional<double> parse_real(std::string_view text);
/// The same, or one of them over another: "30/365".
std::optional<double> parse_fraction(std::string_view text);
/// Digits only, with an optional sign.
std::optional<Index> parse_digits(std::string_view text);
/// As sizes are written: "1000", "1e6", "2^20" or "2^20+1".
std::optional<Index> parse_integer(std::string_view text);
/// Either a size or a decimal number.
std::optional<double> parse_number(std::string_view text);

}  // namespace gx
