#include "compute/labs/ldpc/cpu/launcher.h"
#include "compute/labs/ldpc/link.h"

namespace gx::ldpc {
namespace {

Launch prepare(CpuDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const auto launch = [&](const Decoding& code, Index first, Index count, const Buffer& beliefs,
                          const Buffer& check_messages) {
#pragma omp parallel for schedule(dynamic)
    for (Index slot = 0; slot < count; ++slot) {
      uint8_t vote = 0;
      decode_block(code, buffers[DecodeProblem::graph].as<int>(), buffers[DecodeProblem::soft].as<int8_t>(),
                   buffers[DecodeProblem::decoded].as<uint8_t>(),
                   buffers[DecodeProblem::iterations_used].as<int>(), beliefs.as<int16_t>(),
                   check_messages.as<int8_t>(), first + slot, slot, &vote, 0, 1);
    }
  };
  return within_link<CpuLauncher>(device, problem, buffers, layered_run(problem, device, buffers, launch));
}

}  // namespace

Kernel cpu_layered() { return make_kernel(prepare, layered_info()); }

}  // namespace gx::ldpc
