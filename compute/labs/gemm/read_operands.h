#pragma once

#include <tuple>

#include "compute/labs/gemm/problem.h"

namespace gx::gemm {

/// The given type. Otherwise f32, unless that would round the user's numbers or the product of whole ones, or
/// a file's own type is f64.
Precision settle_precision(Parameters& parameters);

/// A, B and C. Settles the sizes and leading dimensions, and throws InputError if they contradict.
std::tuple<Operand, Operand, Operand> read_operands(Parameters& parameters);

}  // namespace gx::gemm
