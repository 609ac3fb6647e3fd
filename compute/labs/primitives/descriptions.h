// The kernels that more than one back end has.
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

inline KernelInfo tree_info() {
  return {.experiment = "reduce",
          .name = "tree",
          .idea = "In each block, half of the threads take in the other half, until one is left.",
          .traces = true};
}

inline KernelInfo hillis_steele_info() {
  return {.experiment = "scan",
          .name = "hillis-steele",
          .idea = "Every element takes in its neighbour 1, 2, 4, ... places back, in a pass each.",
          .traces = true};
}

inline KernelInfo blelloch_info() {
  return {.experiment = "scan",
          .name = "blelloch",
          .idea = "Sweep totals up a tree, then prefixes down it: twice the passes, but only 2n operations.",
          .traces = true};
}

inline KernelInfo reduce_then_scan_info() {
  return {.experiment = "scan",
          .name = "reduce-then-scan",
          .idea = "Total each chunk, then scan every chunk from the total of those before it."};
}

inline KernelInfo bitonic_info() {
  return {
      .experiment = "sort",
      .name = "bitonic",
      .idea = "A fixed network of comparisons that merges ever longer sorted runs, in a pass for each step.",
      .traces = true};
}

inline KernelInfo global_atomics_info() {
  return {.experiment = "histogram",
          .name = "global-atomics",
          .idea = "Every value adds 1 to its bin in global memory, so threads with the same bin queue up."};
}

inline KernelInfo shared_atomics_info() {
  return {.experiment = "histogram",
          .name = "shared-atomics",
          .idea = "Each block counts in a private copy in shared memory, and adds that to the result once."};
}

inline KernelInfo as_textbook(KernelInfo info, std::string path) {
  info.main_source = std::move(path);
  info.is_textbook = true;
  return info;
}

}  // namespace gx::primitives
