#pragma once

#include "compute/labs/ldpc/decode_problem.h"
#include "compute/labs/ldpc/parity_check.h"

namespace gx::ldpc {

/// Decodes a block from its first beliefs. Returns the iteration from which the guess is right, if it ends
/// so.
std::optional<int> settles_at(const DecodeProblem& problem, std::vector<int> beliefs,
                              const std::function<bool(const Bits&)>& is_right);

}  // namespace gx::ldpc
