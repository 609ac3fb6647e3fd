#pragma once

#include "compute/core/check.h"
#include "compute/labs/options/option.h"

namespace gx::options {

struct Expected {
  double value = 0;
  /// Infinite for a Greek that jumps here, so that rounding decides which side it lands on.
  double tolerance = 0;
  /// What a kernel's stated approximation is a share of.
  double scale = 0;

  void check(Comparison& comparison, Index index, double actual, double approximation) const;
};

struct ExactOption {
  std::array<Expected, quantity_count> quantities;
  /// Today's values of the share and of the strike.
  double share = 0;
  double bond = 0;
  /// What rounding can do to the call and to the put. Out of the money, it is far below their tolerance.
  std::array<double, price_count> rounding{};
};

/// The error allowed in a price, as a share of the larger of spot and strike.
constexpr double price_accuracy(ElementType type) { return type == ElementType::f32 ? 5e-6 : 1e-12; }

/// In higher precision than `type`, with the errors allowed to a kernel that works in `type`.
ExactOption reference(const Option& option, ElementType type);

}  // namespace gx::options
