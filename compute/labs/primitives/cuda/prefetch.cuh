#pragma once

#include "compute/core/array.h"

namespace gx::primitives {

/// Asks Hopper's L2 cache for the tile that lies 4 MiB past the one at `start`, whose block will come soon.
template <int length, class T>
__device__ void prefetch_ahead(const T* values, Index start, Index count) {
#if __CUDA_ARCH__ >= 900
  constexpr int bytes = length * sizeof(T);
  const Index first = start + (4 << 20) / bytes * length;
  if (threadIdx.x != 0 || first + length > count) return;
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(values + first), "n"(bytes));
#endif
}

}  // namespace gx::primitives
