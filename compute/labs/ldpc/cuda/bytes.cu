#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/ldpc/byte_bits.h"
#include "compute/labs/ldpc/problem.h"

namespace gx::ldpc {
namespace {

__global__ void encode(PackedCode code, const uint32_t* schedule, const uint32_t* messages,
                       uint32_t* codewords, Index first) {
  extern __shared__ uint8_t bits[];
  const Index block = first + blockIdx.x;
  encode_bytes(code, schedule, messages + block * code.message_words, codewords + block * code.codeword_words,
               bits, threadIdx.x, blockDim.x);
}

Launch prepare(CudaDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  return {[&](Steps& steps) {
    const PackedCode& code = problem.packed;
    steps.in_slices(problem.blocks, 30 * encoding_work(code), [&](Index first, Index count) {
      encode<<<count, code.zc, code.columns * code.zc, device.stream()>>>(
          code, buffers[EncodeProblem::schedule].as<uint32_t>(), buffers[EncodeProblem::input].as<uint32_t>(),
          buffers[EncodeProblem::output].as<uint32_t>(), first);
    });
  }};
}

}  // namespace

Kernel cuda_bytes() {
  return make_kernel(prepare, {.experiment = "ldpc-encode",
                               .name = "bytes",
                               .idea = "A byte for each bit, so that a rotation is just an index.",
                               .limit = packed_only,
                               .main_source = "compute/labs/ldpc/byte_bits.h"});
}

}  // namespace gx::ldpc
