// Before a radix sort moves anything, one read of the keys can count the digits of all its passes:
// a pass reorders the keys, but does not change how many have each digit.
#pragma once

#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/primitives/cuda/warp.cuh"
#include "compute/labs/primitives/key_order.h"

namespace gx::primitives {

constexpr int radix = 256;

constexpr int histogram_threads = 1024;

/// Adds to counts[pass * radix + digit].
template <class Bits>
__global__ __launch_bounds__(histogram_threads) void count_digits(const Bits* keys, Index count,
                                                                  KeyOrder<Bits> order, unsigned* counts) {
  constexpr int counters = sizeof(Bits) * radix;
  // Several copies, so that fewer of a warp's atomics meet in one bank.
  constexpr int copies = 32 / sizeof(Bits);
  __shared__ unsigned block_counts[counters * copies];
  for (int i = threadIdx.x; i < counters * copies; i += histogram_threads) block_counts[i] = 0;
  __syncthreads();

  const auto tally = [&](Bits bits) {
    const Bits key = order(bits);
    for (int pass = 0; pass < static_cast<int>(sizeof(Bits)); ++pass) {
      atomicAdd(&block_counts[(pass * radix + (key >> 8 * pass & 255)) * copies + threadIdx.x % copies], 1);
    }
  };
  const Index vectors = count / Vector<Bits>::length;
  const int thread = blockIdx.x * histogram_threads + threadIdx.x;
#pragma unroll 4
  for (Index i = thread; i < vectors; i += gridDim.x * histogram_threads) {
    const Vector<Bits> vector = reinterpret_cast<const Vector<Bits>*>(keys)[i];
    for (const Bits bits : vector.items) tally(bits);
  }
  if (const Index leftover = vectors * Vector<Bits>::length + thread; leftover < count) tally(keys[leftover]);
  __syncthreads();

  wait_for_last_kernel();  // which clears the counts
  let_next_kernel_start();
  for (int counter = threadIdx.x; counter < counters; counter += histogram_threads) {
    unsigned total = 0;
    for (int copy = 0; copy < copies; ++copy) total += block_counts[counter * copies + copy];
    if (total > 0) atomicAdd(&counts[counter], total);
  }
}

/// The sum of the earlier threads' values.
template <class T>
__device__ T block_sum_before(T value) {
  const Scanned<T> lanes = warp_scan<Sum<T>>(value);
  return scan_warps<Sum<T>>(lanes.total).before + lanes.before;
}

/// Turns counts into the places where the piles begin. A block for each pass, and a thread for each digit.
static __global__ void start_piles(unsigned* counts) {
  let_next_kernel_start();
  wait_for_last_kernel();
  unsigned& count = counts[blockIdx.x * radix + threadIdx.x];
  count = block_sum_before(count);
}

}  // namespace gx::primitives
