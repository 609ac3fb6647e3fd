#pragma once

#include "compute/core/buffers.h"
#include "compute/labs/options/options_problem.h"

namespace gx::options {

/// Where a launch finds its rows: the whole problem's, or a chunk's.
struct Batch {
  const void* inputs = nullptr;
  void* values = nullptr;
  Index stride = 0;
};

inline Batch whole_batch(const OptionsProblem& problem, const Buffers& buffers) {
  return {buffers[OptionsProblem::inputs].as(), buffers[OptionsProblem::values].as(),
          problem.options.stride()};
}

/// The same with its types, for a kernel on the CPU or in CUDA.
template <class real>
struct Rows {
  Rows(const OptionsProblem& problem, const Batch& batch)
      : inputs(static_cast<const real*>(batch.inputs)),
        values(static_cast<real*>(batch.values)),
        stride(batch.stride),
        shared_dividend(problem.shared_dividend()),
        first_dividend(static_cast<real>(problem.options.at(dividend, 0))) {}

  const real* inputs;
  real* values;
  Index stride;
  bool shared_dividend;
  real first_dividend;
};

/// Calls `function` with a zero of the problem's type, and the number of value rows as a constant.
template <class Function>
void visit_shape(const OptionsProblem& problem, const Function& function) {
  visit_float(problem.options.type, [&](auto zero) {
    problem.greeks ? function(zero, std::integral_constant<int, quantity_count>())
                   : function(zero, std::integral_constant<int, price_count>());
  });
}

}  // namespace gx::options
