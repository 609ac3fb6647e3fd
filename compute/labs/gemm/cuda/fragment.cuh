// Where wgmma leaves a thread's sums: in fours, each 2×2 of C, whose rows lie eight apart. The next four lie
// eight columns further on.
#pragma once

#include "compute/labs/gemm/product.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

struct Fragment {
  /// Given the corner of the block's tile.
  __device__ Fragment(int first_row, int first_column) {
    constexpr Tiling tiling = wgmma_tiling;
    top = first_row + tiling.row(threadIdx.x % 256);
    left = first_column + tiling.column(threadIdx.x % 256);
  }

  __device__ int row(int i) const { return top + i / 2 % 2 * 8; }
  __device__ int column(int i) const { return left + i / 4 * 8 + i % 2; }

  /// Turns sums into the new values of C. The old ones are all read before any is written, so that the loads
  /// overlap.
  template <class Input, int count>
  __device__ __forceinline__ void scale(const Product<Input>& product, float (&sums)[count]) const {
    if (product.alpha != 1) {
#pragma unroll
      for (float& sum : sums) sum *= product.alpha;
    }
    if (product.beta == 0) return;
    const MatrixAt<float>& c = product.c;
    const float* rows[]{c.data + row(0) * c.ld + left, c.data + row(2) * c.ld + left};
    const int columns = c.columns;
    const int lengths[]{row(0) < c.rows ? columns - left : 0, row(2) < c.rows ? columns - left : 0};
#pragma unroll
    for (int i = 0; i < count; ++i) {
      const int place = column(i) - left;
      sums[i] += product.beta * (place < lengths[i / 2 % 2] ? rows[i / 2 % 2][place] : 0);
    }
  }

  template <int count>
  __device__ __forceinline__ void store(const MatrixAt<float>& c, const float (&values)[count]) const {
    const bool in_pairs = c.ld % 2 == 0 && c.columns % 2 == 0;
#pragma unroll
    for (int half = 0; half < 4; half += 2) {
      float* start = c.data + row(half) * c.ld + left;
      const int length = row(half) < c.rows ? static_cast<int>(c.columns) - left : 0;
#pragma unroll
      for (int i = half; i < count; i += 4) {
        const int place = column(i) - left;
        if (in_pairs && place < length) reinterpret_cast<float2&>(start[place]) = {values[i], values[i + 1]};
        if (!in_pairs && place < length) start[place] = values[i];
        if (!in_pairs && place + 1 < length) start[place + 1] = values[i + 1];
      }
    }
  }

  int top;
  int left;
};

}  // namespace gx::gemm
