#pragma once

#include <array>

#include "compute/core/array.h"
#include "compute/labs/options/formula/formula.h"

namespace gx::options {

/// The body of a pricing loop. `inputs` and `outputs` point at one option in their first rows.
template <class real, int value_rows, auto find_terms>
GX_FUNCTION void price_lane(const real* inputs, real yield, real* outputs, Index stride) {
  std::array<real, field_count> option{};
  GX_UNROLL
  for (int field = 0; field < dividend; ++field) option[field] = inputs[field * stride];
  option[dividend] = yield;
  std::array<real, quantity_count> values{};
  find_values(option.data(), find_terms(option.data()), values.data());
  GX_UNROLL
  for (int row = 0; row < value_rows; ++row) outputs[row * stride] = values[row];
}

}  // namespace gx::options
