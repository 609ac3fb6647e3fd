#pragma once

#include <tuple>

#include "compute/gemm/problem.h"

namespace gx::gemm {

/// A, B and C. Settles the sizes and leading dimensions, and throws InputError if they contradict.
std::tuple<Operand, Operand, Operand> read_operands(Parameters& parameters);

}  // namespace gx::gemm
