#include "compute/labs/ldpc/cuda/launcher.cuh"
#include "compute/labs/ldpc/link.h"

namespace gx::ldpc {
namespace {

__global__ void decode(Decoding code, const int* graph, const int8_t* soft, uint8_t* decoded,
                       int* iterations_used, int16_t* beliefs, int8_t* check_messages, Index first) {
  extern __shared__ uint8_t votes[];
  decode_block(code, graph, soft, decoded, iterations_used, beliefs, check_messages, first + blockIdx.x,
               blockIdx.x, votes, threadIdx.x, blockDim.x);
}

Launch prepare(CudaDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const auto launch = [&](const Decoding& code, Index first, Index count, const Buffer& beliefs,
                          const Buffer& check_messages) {
    decode<<<count, code.zc, code.zc, device.stream()>>>(
        code, buffers[DecodeProblem::graph].as<int>(), buffers[DecodeProblem::soft].as<int8_t>(),
        buffers[DecodeProblem::decoded].as<uint8_t>(), buffers[DecodeProblem::iterations_used].as<int>(),
        beliefs.as<int16_t>(), check_messages.as<int8_t>(), first);
  };
  return within_link<CudaLauncher>(device, problem, buffers, layered_run(problem, device, buffers, launch));
}

}  // namespace

Kernel cuda_layered() { return make_kernel(prepare, layered_info()); }

}  // namespace gx::ldpc
