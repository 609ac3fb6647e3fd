#include "compute/labs/ldpc/cuda/launcher.cuh"
#include "compute/labs/ldpc/doubled_columns.h"

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#define GX_IN_PLACE __grid_constant__
#else
#define GX_IN_PLACE
#endif

namespace gx::ldpc {
namespace {

/// As an argument the program lies in constant memory, whose cache serves a whole warp at once.
template <bool aligned, Packing packing>
__global__ void doubled_encoder(DoubledCode code, const GX_IN_PLACE DoubledProgram::Sums program,
                                const uint8_t* __restrict__ input, uint8_t* __restrict__ output, Index first,
                                Index end) {
  extern __shared__ uint32_t shared[];
  encode_doubled(code, aligned, packing, program.words, input, output,
                 first + Index{blockIdx.x} * (blockDim.x / code.threads), end, shared, threadIdx.x);
}

template <bool aligned>
auto encoder_for(Packing packing) {
  if (packing == in_words) return doubled_encoder<aligned, in_words>;
  return packing == as_oai ? doubled_encoder<aligned, as_oai> : doubled_encoder<aligned, as_oai_unreversed>;
}

}  // namespace

void CudaLauncher::encode(Packing packing, const Buffer& input, const Buffer& output, Index first,
                          Index count) const {
  const auto encoder =
      program_.shape.packed.zc % 32 == 0 ? encoder_for<true>(packing) : encoder_for<false>(packing);
  const int blocks = program_.blocks_per_group;
  encoder<<<blocks_for(count, blocks), blocks * program_.shape.threads,
            blocks * program_.shape.block_words * sizeof(uint32_t), device_->stream()>>>(
      program_.shape, program_.sums, input.as<uint8_t>(), output.as<uint8_t>(), first, first + count);
}

Kernel cuda_doubled() {
  return make_kernel(prepare_words<CudaLauncher>, doubled_info(CudaLauncher::encoder_source));
}

}  // namespace gx::ldpc
