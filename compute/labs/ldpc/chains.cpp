#include "compute/labs/ldpc/chains.h"

namespace gx::ldpc {

Launch in_calls(const BridgeProblem& problem, std::function<void(Index, Index)> launch) {
  return {[&problem, launch = std::move(launch)](Steps& steps) {
    if (!problem.in_eights) return steps.in_slices(problem.blocks, encoding_work(problem.packed), launch);
    for (Index first = 0; first < problem.blocks; first += BridgeProblem::segments_per_call) {
      if (first > 0) steps.checkpoint();
      launch(first, std::min(BridgeProblem::segments_per_call, problem.blocks - first));
    }
  }};
}

}  // namespace gx::ldpc
