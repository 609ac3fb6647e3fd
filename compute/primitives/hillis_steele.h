// Hillis and Steele's scan: in each pass, every element takes in the one that lies a stride before
// it, and the stride doubles. That is only log2(n) passes, but n·log2(n) operations in all.
#pragma once

#include <bit>

#include "compute/core/kernel.h"
#include "compute/primitives/problem.h"

namespace gx::primitives {

inline KernelInfo hillis_steele_info() {
  return {.experiment = "scan",
          .name = "hillis-steele",
          .idea = "Every element takes in its neighbour 1, 2, 4, ... places back, in a pass each.",
          .traces = true};
}

/// `pass(from, to, stride, shift)` sets to[i] = from[i - stride], combined with from[i] unless it is a shift.
template <class Pass>
Launch hillis_steele(const ScanProblem& problem, Buffers& buffers, const Pass& pass) {
  const Index count = problem.count;
  const auto doublings =
      static_cast<int>(count > 1 ? std::bit_width(static_cast<std::uint64_t>(count - 1)) : 0);
  const Buffer& spare = buffers.scratch(buffers[ScanProblem::output].bytes());

  const auto run = [=, &problem, &buffers, &spare](Steps& steps) {
    // A pass must not overwrite what it reads, so two buffers take turns, ending in the output.
    const Buffer* from = &buffers[ScanProblem::input];
    int passes_left = doublings + (problem.inclusive && doublings > 0 ? 0 : 1);
    const auto step = [&](Index stride, bool shift) {
      const Buffer* to = --passes_left % 2 == 0 ? &buffers[ScanProblem::output] : &spare;
      pass(*from, *to, stride, shift);
      steps.record(shift ? "shift" : "combine", stride, *to);
      if (count > Index{1} << 28) steps.checkpoint();
      from = to;
    };
    for (int doubling = 0; doubling < doublings; ++doubling) step(Index{1} << doubling, false);
    if (passes_left > 0) step(problem.inclusive ? 0 : 1, true);
  };
  return {.run = run, .sum_depth = doublings};
}

}  // namespace gx::primitives
