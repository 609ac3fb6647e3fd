// A product with few tiles of C would leave most of the GPU idle. So k is cut into ranges too, each block
// sums one range of one tile into scratch, and a second kernel adds those partial sums, always in the same
// order.
#pragma once

#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {

/// How k is cut. With one range, C is written directly.
struct Ranges {
  int count = 1;
  /// Of each range but the last.
  int length = 0;
  /// A dense matrix of C's shape for each range.
  void* partial_sums = nullptr;

  void take_scratch(const Part& part, Buffers& buffers) {
    if (count > 1)
      partial_sums = buffers.scratch(count * part.call.m * part.call.n * size_of(part.type)).as();
  }

  /// Where the sums over a range go.
  template <class Input, class Real>
  __device__ Product<Input, Real> destination(Product<Input, Real> product, int range) const {
    if (count == 1) return product;
    product.c = {{product.c.rows, product.c.columns},
                 static_cast<Real*>(partial_sums) + range * product.c.size()};
    product.alpha = 1;
    product.beta = 0;
    return product;
  }
};

/// At most `wanted` ranges, whose length is a multiple of `depth`.
inline Ranges cut_into_ranges(Index k, Index wanted, int depth) {
  const Index length = divide_up(k, wanted * depth) * depth;
  return {static_cast<int>(divide_up(k, length)), static_cast<int>(length)};
}

/// Of the ways to cut k into at most `most` ranges.
Ranges quickest_ranges(Index k, int depth, int most, const auto& estimate) {
  std::vector<Ranges> cuts;
  for (int wanted = 1; wanted <= most; ++wanted) cuts.push_back(cut_into_ranges(k, wanted, depth));
  return std::ranges::min(cuts, {}, estimate);
}

/// Roughly what the second kernel costs.
inline double adding_up_microseconds(int ranges, Index elements) {
  return ranges > 1 ? 2 + ranges * elements / 3e5 : 0;
}

/// Static, since files that are built for different GPUs must each launch their own.
template <class Input, class Real>
static __global__ void add_partial_sums(Product<Input, Real> product, Ranges ranges) {
  const unsigned element = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned columns = product.c.columns;
  if (element >= product.c.size()) return;
  wait_for_last_kernel();
  Real sum = 0;
#pragma unroll 16
  for (int range = 0; range < ranges.count; ++range)
    sum += static_cast<const Real*>(ranges.partial_sums)[range * product.c.size() + element];
  product.store(element / columns, element % columns, sum);
}

/// Follows the kernel that made the partial sums.
template <class Input, class Real>
static void add_up_ranges(const CudaDevice& device, const Product<Input, Real>& product,
                          const Ranges& ranges) {
  if (ranges.count == 1) return;
  launch_grid(device, add_partial_sums<Input, Real>,
              Grid(blocks_for(product.c.size(), 256), 256).starting_early(), product, ranges);
}

}  // namespace gx::gemm
