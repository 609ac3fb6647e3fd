// Instead of a pass over memory for each doubling, two in all. The first totals each block's stretch.
// In the second a block knows all that comes before its own, and scans it tile by tile. The input is
// read twice, so this cannot pass two thirds of a copy's speed.
#include "compute/labs/primitives/cuda/warp.cuh"
#include "compute/labs/primitives/stretches.h"

namespace gx::primitives {
namespace {

constexpr int items = 4;

template <class Op, class T>
__device__ T total_of(const T* values, Index begin, Index end) {
  T mine = Op::identity();
#pragma unroll 4
  for (Index i = begin + threadIdx.x; i < end; i += blockDim.x) mine = Op()(mine, values[i]);
  return block_total<Op>(mine);
}

template <class Op, class T>
__global__ void total_stretches(const T* input, Index count, Index stretch, T* totals) {
  const T total = total_of<Op>(input, blockIdx.x * stretch, min(count, (blockIdx.x + 1) * stretch));
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

/// Without `totals`, each stretch starts afresh, as blocks and warps do.
template <class Op, class T>
__global__ void scan_stretches(const T* input, Index count, Index stretch, const T* totals, bool inclusive,
                               T* output) {
  const Op combine;
  const Index end = min(count, (blockIdx.x + 1) * stretch);
  T before_tile = totals != nullptr ? total_of<Op>(totals, 0, blockIdx.x) : Op::identity();

  for (Index tile = blockIdx.x * stretch; tile < end; tile += blockDim.x * items) {
    const Index first = tile + threadIdx.x * items;
    T run[items];
    T run_total = Op::identity();
    for (int i = 0; i < items; ++i) run[i] = first + i < end ? input[first + i] : Op::identity();
    for (int i = 0; i < items; ++i) run_total = combine(run_total, run[i]);

    const Scanned<T> lanes = warp_scan<Op>(run_total);
    const Scanned<T> warps = scan_warps<Op>(lanes.total);
    T running = combine(warps.before, lanes.before);
    for (int i = 0; i < items; ++i) {
      const T next = combine(running, run[i]);
      if (first + i < end) output[first + i] = combine(before_tile, inclusive ? next : running);
      running = next;
    }
    before_tile = combine(before_tile, warps.total);
    __syncthreads();
  }
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const bool chained = problem.scope == Scope::device;
  const int threads = chained ? 256 : problem.threads();
  const Index tile = threads * items;
  const Index stretch = chained ? filling_stretch(device, problem.count, tile) : problem.stretch();
  const Index blocks = divide_up(problem.count, stretch);
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    using T = typename Op::Value;
    const T* input = buffers[ScanProblem::input].as<T>();
    T* totals = chained ? buffers.scratch(blocks * sizeof(T)).template as<T>() : nullptr;
    const auto run = [=, &device, &problem, &buffers](Steps&) {
      if (blocks == 0) return;
      if (chained)
        total_stretches<Op><<<blocks, threads, 0, device.stream()>>>(input, problem.count, stretch, totals);
      scan_stretches<Op><<<blocks, threads, 0, device.stream()>>>(
          input, problem.count, stretch, totals, problem.inclusive, buffers[ScanProblem::output].as<T>());
    };
    return {.run = run, .sum_depth = (2 * stretch + (chained ? blocks : 0)) / threads + 32};
  });
}

}  // namespace

Kernel cuda_scan_reduce_then_scan() {
  return make_kernel(prepare,
                     {.experiment = "scan",
                      .name = "reduce-then-scan",
                      .idea = "Total each block's stretch, then scan every stretch from its offset."});
}

}  // namespace gx::primitives
