#include "compute/labs/ldpc/chains.h"

namespace gx::ldpc {

KernelInfo stages_info() {
  return {
      .experiment = "ldpc-encode",
      .name = "stages",
      .idea = "Four launches: reverse each byte's bits, pad to words, encode, and unpack.",
      .limit = [](const Problem& problem) { return packed_only(problem).empty() ? "takes format=oai" : ""; },
      .main_source = "compute/labs/ldpc/bridge_steps.h"};
}

KernelInfo fused_info(const char* source) {
  const auto limit = [](const Problem& problem) {
    const auto* bridge = dynamic_cast<const BridgeProblem*>(&problem);
    return bridge != nullptr && bridge->is_whole() ? "" : "takes format=oai and stage=all";
  };
  return {.experiment = "ldpc-encode",
          .name = "fused",
          .idea = "One launch, which reverses bits as it loads them and unpacks them as it stores.",
          .limit = limit,
          .main_source = source};
}

KernelInfo words_info(const char* name, const char* idea, const char* source) {
  return {
      .experiment = "ldpc-encode", .name = name, .idea = idea, .limit = packed_only, .main_source = source};
}

KernelInfo gather_info() {
  return {.experiment = "ldpc-transport",
          .name = "gather",
          .idea = "Encodes the blocks, and then each output bit fetches itself from a codeword.",
          .main_source = "compute/labs/ldpc/rate_matching.h"};
}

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
