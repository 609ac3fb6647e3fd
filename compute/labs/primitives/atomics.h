#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

inline KernelInfo atomics_info() {
  const auto limit = [](const Problem& problem) -> std::string {
    const bool argmax = dynamic_cast<const ReduceProblem&>(problem).operation == Operation::argmax;
    return argmax ? "cannot do argmax: an atomic updates one word, not a value and its index"
                  : only_at(Scope::device)(problem);
  };
  return {.experiment = "reduce",
          .name = "atomics",
          .idea = "Every element is combined into its block's total by an atomic, so the threads queue up.",
          .limit = limit};
}

/// For slicing: a contended atomic takes as long as this many flops of a tuned GEMM.
constexpr double work_per_atomic = 8192;

/// A term passes through its block's total, and then through the output, once for each block of each slice.
inline Index atomics_depth(const DeviceInfo& device, Index count, Index blocks) {
  const Index slice = Steps::slice_size(device, work_per_atomic);
  return std::min(count, slice) / blocks + 256 + blocks * divide_up(count, slice);
}

}  // namespace gx::primitives
