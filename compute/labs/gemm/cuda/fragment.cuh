// Where tensor cores leave a thread's sums: in fours, each 2×2 of C, whose rows lie eight apart. The next
// four lie eight columns further on.
#pragma once

#include "compute/labs/gemm/product.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {

template <class Real>
using Pair = std::conditional_t<sizeof(Real) == 4, float2, double2>;

struct Fragment {
  /// A thread's in wgmma, given the corner of the block's tile.
  __device__ static Fragment in_tile(int first_row, int first_column) {
    constexpr Tiling tiling = wgmma_tiling;
    return {first_row + tiling.row(threadIdx.x % 256), first_column + tiling.column(threadIdx.x % 256)};
  }

  __device__ int row(int i) const { return top + i / 2 % 2 * 8; }
  __device__ int column(int i) const { return left + place(i); }
  __device__ static int place(int i) { return i / 4 * 8 + i % 2; }

  /// The thread's two rows of a row-major C, from its first column on.
  template <class Real>
  struct Rows {
    __device__ Rows(const MatrixAt<Real>& c, const Fragment& fragment)
        : in_pairs(c.ld % 2 == 0 && c.columns % 2 == 0) {
      for (int half = 0; half < 2; ++half) {
        starts[half] = c.data + fragment.row(2 * half) * c.ld + fragment.left;
        lengths[half] = fragment.row(2 * half) < c.rows ? static_cast<int>(c.columns) - fragment.left : 0;
      }
    }

    __device__ bool has(int i) const { return place(i) < lengths[i / 2 % 2]; }
    __device__ Real& one(int i) const { return starts[i / 2 % 2][place(i)]; }
    __device__ Pair<Real>& pair(int i) const { return reinterpret_cast<Pair<Real>&>(one(i)); }

    Real* starts[2];
    int lengths[2];
    bool in_pairs;
  };

  /// Turns sums into the new values of C. It reads up to `batch` old ones before it uses any, so that the
  /// loads overlap.
  template <int batch = 16, class Input, class Real, int count>
  __device__ __forceinline__ void scale(const Product<Input, Real>& product, Real (&sums)[count]) const {
    if (product.alpha != 1) {
#pragma unroll
      for (Real& sum : sums) sum *= product.alpha;
    }
    if (product.beta == 0) return;
    const Rows<Real> rows(product.c, *this);
    const unsigned lanes = __activemask();
#pragma unroll
    for (int first = 0; first < count; first += batch) {
      Pair<Real> old[batch / 2] = {};
      const int end = min(first + batch, count);
      if (rows.in_pairs) {
#pragma unroll
        for (int i = first; i < end; i += 2) {
          if (rows.has(i)) old[i % batch / 2] = rows.pair(i);
        }
      } else {
#pragma unroll
        for (int i = first; i < end; i += 2)
          old[i % batch / 2] = {rows.has(i) ? rows.one(i) : 0, rows.has(i + 1) ? rows.one(i + 1) : 0};
      }
      __syncwarp(lanes);  // the compiler moves no load past this
#pragma unroll
      for (int i = first; i < end; i += 2) {
        sums[i] += product.beta * old[i % batch / 2].x;
        sums[i + 1] += product.beta * old[i % batch / 2].y;
      }
    }
  }

  template <class Real, int count>
  __device__ __forceinline__ void store(const MatrixAt<Real>& c, const Real (&values)[count]) const {
    const Rows<Real> rows(c, *this);
    if (rows.in_pairs) {
#pragma unroll
      for (int i = 0; i < count; i += 2) {
        if (rows.has(i)) rows.pair(i) = {values[i], values[i + 1]};
      }
    } else {
#pragma unroll
      for (int i = 0; i < count; ++i) {
        if (rows.has(i)) rows.one(i) = values[i];
      }
    }
  }

  int top;
  int left;
};

}  // namespace gx::gemm
