#include "compute/labs/ldpc/rungs.h"

#include "compute/labs/ldpc/bridge_problem.h"

namespace gx::ldpc {

KernelInfo words_info(const char* name, const char* idea, const char* source) {
  return {
      .experiment = "ldpc-encode", .name = name, .idea = idea, .limit = packed_only, .main_source = source};
}

KernelInfo textbook_info(const char* name, const char* idea, const char* source) {
  KernelInfo info = words_info(name, idea, source);
  info.is_textbook = true;
  return info;
}

KernelInfo bytes_info(const char* source) {
  return textbook_info("bytes", "A byte for each bit, so that a rotation is just an index.", source);
}

KernelInfo doubled_info(const char* source) {
  return words_info("doubled", "Holds each column twice in a row, so that a rotation never wraps.", source);
}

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

KernelInfo gather_info() {
  return {.experiment = "ldpc-transport",
          .name = "gather",
          .idea = "Encodes the blocks, and then each output bit fetches itself from a codeword.",
          .main_source = "compute/labs/ldpc/rate_matching.h"};
}

KernelInfo layered_info() {
  return {.experiment = "ldpc-decode",
          .name = "layered",
          .idea = "One row of checks after another, with every belief and check message in main memory.",
          .traces = true,
          .main_source = "compute/labs/ldpc/min_sum.h"};
}

}  // namespace gx::ldpc
