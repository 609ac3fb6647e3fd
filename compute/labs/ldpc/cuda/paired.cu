#include "compute/labs/ldpc/cuda/launcher.cuh"
#include "compute/labs/ldpc/cuda/paired_decoder.cuh"
#include "compute/labs/ldpc/link.h"

namespace gx::ldpc {
namespace {

template <int bg, bool early_stop>
__global__ __launch_bounds__(384, 1) void decode(const __grid_constant__ Decoding code,
                                                 const __grid_constant__ Rotations rotations,
                                                 const int8_t* __restrict__ soft,
                                                 uint8_t* __restrict__ decoded,
                                                 int* __restrict__ iterations_used, Index first, Index end) {
  extern __shared__ char records[];
  PairedDecoder<bg, early_stop> decoder(code, rotations, records);
  const Index block = first + 2 * Index{blockIdx.x};
  const bool has_second = block + 1 < end;
  const int bits = (code.message_columns + code.rows) * code.zc;
  decoder.load(soft + block * bits, soft + (has_second ? block + 1 : block) * bits);

  int at_work = has_second ? 0b11 : 0b01;
  for (int done = 1; at_work != 0; ++done) {
    decoder.iterate();
    int going_on = done < code.iterations ? at_work : 0;
    if constexpr (early_stop) {
      // The four core rows nearly always find a failure if there is one.
      int failed = decoder.template failures<0, 4>();
      if ((going_on & ~failed) != 0) failed |= decoder.template failures<4, GraphShape<bg>::rows>();
      going_on &= failed;
    }
    if (going_on == at_work) continue;
    for (int half = 0; half < 2; ++half) {
      if (((at_work & ~going_on) >> half & 1) == 0) continue;
      decoder.store(half, decoded + (block + half) * code.message_columns * code.zc);
      if (threadIdx.x == 0) iterations_used[block + half] = done;
    }
    at_work = going_on;
    __syncthreads();
  }
}

template <int bg, bool early_stop>
std::function<void(Steps&)> decoding_run(CudaDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  constexpr int record_bytes = 4 * PairedDecoder<bg, early_stop>::record_words;
  const int zc = problem.code.zc;
  Rotations rotations{};
  uint2* next = rotations.of_edge;
  for (const auto& edges : problem.code.rows) {
    for (const Edge& edge : edges)
      *next++ = make_uint2(edge.shift * record_bytes, (edge.shift - zc) * record_bytes);
  }
  GX_CUDA(cudaFuncSetAttribute(decode<bg, early_stop>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               384 * record_bytes));
  return [=, &device, &problem, &buffers](Steps& steps) {
    steps.in_slices(problem.blocks, 15 * problem.edge_visits(), [&](Index first, Index count) {
      decode<bg, early_stop><<<blocks_for(count, 2), zc, zc * record_bytes, device.stream()>>>(
          problem.decoding, rotations, buffers[DecodeProblem::soft].as<int8_t>(),
          buffers[DecodeProblem::decoded].as<uint8_t>(), buffers[DecodeProblem::iterations_used].as<int>(),
          first, first + count);
    });
  };
}

Launch prepare(CudaDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const std::array runs{decoding_run<1, false>, decoding_run<1, true>, decoding_run<2, false>,
                        decoding_run<2, true>};
  return within_link<CudaLauncher>(
      device, problem, buffers,
      runs.at(2 * (problem.code.bg - 1) + problem.decoding.early_stop)(device, problem, buffers));
}

}  // namespace

Kernel cuda_paired() {
  const auto needs = [](const DeviceInfo& device) {
    return device.compute_capability == 90 ? "" : "needs a Hopper GPU, for its 227 KiB of shared memory";
  };
  return make_kernel(prepare,
                     {.experiment = "ldpc-decode",
                      .name = "paired",
                      .idea = "Two blocks at once in half2, with everything in registers and shared memory.",
                      .needs = needs,
                      .main_source = "compute/labs/ldpc/cuda/paired_decoder.cuh"});
}

}  // namespace gx::ldpc
