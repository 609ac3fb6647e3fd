// A product with few tiles of C would leave most of the GPU idle. So k is cut into ranges too, each block
// sums one range of one tile into scratch, and a second kernel adds those partial sums, always in the same
// order.
#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {

/// How k is cut. With one range, C is written directly.
struct SplitK {
  int ranges = 1;
  /// Of each range but the last.
  int length = 0;
  /// A dense matrix of C's shape for each range.
  float* partial_sums = nullptr;

  /// Where the sums over a range go.
  template <class Input>
  __device__ Product<Input> destination(Product<Input> product, int range) const {
    if (ranges == 1) return product;
    product.c.data = partial_sums + range * product.c.size();
    product.c.ld = product.c.columns;
    product.alpha = 1;
    product.beta = 0;
    return product;
  }
};

/// The cut that should be quickest, for a kernel whose blocks take `step_us` for each `depth` values of k.
inline SplitK choose_split(const BlasCall& call, Index tiles, int depth, double step_us,
                           const DeviceInfo& device) {
  constexpr double tile_start_us = 2;
  constexpr double launch_us = 1.5;
  constexpr double partial_sums_per_us = 3e5;
  const Index steps = divide_up(call.k, depth);
  SplitK best;
  double best_us = HUGE_VAL;
  for (Index wanted = 1; wanted <= std::min<Index>(steps, device.compute_units); ++wanted) {
    const Index own_steps = divide_up(steps, wanted);
    const Index ranges = divide_up(steps, own_steps);
    const double us =
        divide_up(tiles * ranges, device.compute_units) * (tile_start_us + own_steps * step_us) +
        (ranges > 1 ? launch_us + ranges * call.m * call.n / partial_sums_per_us : 0);
    if (us >= best_us) continue;
    best_us = us;
    best = {static_cast<int>(ranges), static_cast<int>(own_steps * depth)};
  }
  return best;
}

template <class Input>
__global__ void add_partial_sums(Product<Input> product, SplitK split) {
  const unsigned element = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned columns = product.c.columns;
  if (element >= product.c.size()) return;
  cudaGridDependencySynchronize();
  float sum = 0;
#pragma unroll 16
  for (int range = 0; range < split.ranges; ++range)
    sum += split.partial_sums[range * product.c.size() + element];
  product.store(element / columns, element % columns, sum);
}

/// Follows the kernel that made the partial sums. It may start before that has ended, and then waits for it.
template <class Input>
void finish_split(const Product<Input>& product, const SplitK& split, cudaStream_t stream) {
  if (split.ranges == 1) return;
  cudaLaunchAttribute early{cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{blocks_for(product.c.size(), 256), 256, 0, stream, &early, 1};
  GX_CUDA(cudaLaunchKernelEx(&launch, add_partial_sums<Input>, product, split));
}

}  // namespace gx::gemm
