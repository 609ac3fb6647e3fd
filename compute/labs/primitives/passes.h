// The host's side of the step-by-step algorithms: which passes to launch, and how to trace them.
// A back end supplies only the launch of one pass.
#pragma once

#include <functional>

#include "compute/core/kernel.h"
#include "compute/labs/primitives/network.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

/// Calls the algorithm's step for each of the pass's work-items.
using ScanPass = std::function<void(const Pass&, const Buffer& from, const Buffer& to)>;
using SortPass = std::function<void(const Pass&, const Buffer& origins)>;

KernelInfo hillis_steele_info();
Launch hillis_steele(const ScanProblem& problem, Buffers& buffers, const ScanPass& launch);

KernelInfo blelloch_info();
Launch blelloch(const ScanProblem& problem, Buffers& buffers, const ScanPass& launch);

KernelInfo bitonic_info();
Launch bitonic(const SortProblem& problem, Buffers& buffers, const SortPass& launch);

}  // namespace gx::primitives
