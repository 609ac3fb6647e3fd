// A small or thin C has too few large tiles to keep every multiprocessor busy, and they would be mostly
// padding. So this is the pipeline of pipelined.cuh with tiles a quarter of the size. If even those are too
// few, blocks share out k (ranges.cuh).
#include "compute/labs/gemm/cuda/pipelined.cuh"
#include "compute/labs/gemm/rungs.h"

namespace gx::gemm {
namespace {

/// A step is short, so more of them must be on their way.
struct Small {
  static constexpr Tiling tiling{{4, 4, 1, 2}, {4, 8, 1, 2}, pipelined::depth};
  static constexpr int stages = 6;
  /// Shared memory serves a warp's 16-byte loads twice as fast if each four lanes want only two places. So
  /// they take a square of the tile, and not a row.
  __device__ static int thread() {
    return (threadIdx.x & ~0b1010) | (threadIdx.x >> 2 & 2) | (threadIdx.x & 2) << 2;
  }
};

/// The quickest by an estimate, whose figures were fitted on an H200.
Ranges choose_ranges(const Matrix& c, Index k, int units) {
  const auto microseconds = [&](const Ranges& ranges) {
    const double blocks_each = divide_up(Index{Small::tiling.blocks(c)} * ranges.count, units);
    return (blocks_each + 0.15) * (ranges.length / pipelined::depth + 2) * 0.25 +
           adding_up_microseconds(ranges.count, c.size());
  };
  return quickest_ranges(k, pipelined::depth, units, microseconds);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const std::vector<Part> parts = parts_of(whole_call(problem, buffers), device, small_rung.slowdown);
  const Product<float> largest = Product<float>(problem, parts.front()).with_few_rows();
  Ranges ranges = choose_ranges(largest.c, largest.a.columns, device.info().compute_units);
  ranges.take_scratch(parts.front(), buffers);
  return launch_each(parts, [ranges, &device, &problem](const Part& part) {
    pipelined::launch<Small>(device, Product<float>(problem, part).with_few_rows(), ranges);
  });
}

}  // namespace

Kernel cuda_small_tiles() {
  KernelInfo info = small_rung.info(Backend::cuda);
  info.limit = small_tiles_limit;
  return make_kernel(prepare, info);
}

}  // namespace gx::gemm
