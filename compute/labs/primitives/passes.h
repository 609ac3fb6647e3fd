// The step-by-step algorithms run their own loop of passes, and report each one. These follow them on any
// back end: they provide the scratch, record the trace, and let Stop get through.
#pragma once

#include <functional>
#include <string_view>

#include "compute/core/kernel.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

using AfterPass = std::function<void(std::string_view name, Index stride)>;

/// Its passes are "take in" and "shift".
Launch follow_hillis_steele(const ScanProblem& problem, Buffers& buffers,
                            const std::function<void(const Buffer& spare, const AfterPass&)>& scan);

/// Its passes are "up", "clear", "down" and "include".
Launch follow_blelloch(const ScanProblem& problem, Buffers& buffers,
                       const std::function<void(const AfterPass&)>& scan);

/// Its passes are "mirror" and "clean up".
Launch follow_bitonic(const SortProblem& problem, Buffers& buffers,
                      const std::function<void(const Buffer& origins, const AfterPass&)>& sort);

}  // namespace gx::primitives
