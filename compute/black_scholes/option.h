#pragma once

#include <array>
#include <vector>

#include "compute/core/check.h"
#include "compute/core/parameters.h"

namespace gx::black_scholes {

/// An option's inputs, in the order of their parameters and buffers.
enum Field : std::uint8_t { spot, strike, years, rate, dividend, volatility };
constexpr std::size_t field_count = 6;
using Option = std::array<double, field_count>;

/// One for each field, with its name, unit and range.
const std::vector<ParameterSpec>& field_parameters();
std::vector<std::string> field_names();
ParameterSpec precision_parameter();
Option option_from(const Parameters& parameters);

struct ExactPrices {
  double call = 0;
  double put = 0;
  double tolerance = 0;
};

/// In higher precision than `type`, with the error allowed to a kernel that works in `type`.
ExactPrices reference_prices(const Option& option, ElementType type);

}  // namespace gx::black_scholes
