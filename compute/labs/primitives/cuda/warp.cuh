// The threads of a warp can read each other's registers with shuffles, which need no shared memory and no
// barrier.
#pragma once

#include <cstring>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/backends/cuda/vector.cuh"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {

constexpr unsigned all_lanes = 0xFFFFFFFF;

__device__ inline int lane_id() { return threadIdx.x % warp_size; }
__device__ inline int warp_id() { return threadIdx.x / warp_size; }

/// The `value` of another lane. A shuffle moves 32 bits, so a larger type takes several.
template <class T>
__device__ T from_lane(T value, int lane) {
  unsigned words[sizeof(T) / 4];
  memcpy(words, &value, sizeof(T));
  for (unsigned& word : words) word = __shfl_sync(all_lanes, word, lane);
  memcpy(&value, words, sizeof(T));
  return value;
}

/// A butterfly: five exchanges leave the total in every lane.
template <class Op, class T>
__device__ T warp_total(T value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    value = Op()(value, from_lane(value, lane_id() ^ distance));
  return value;
}

#if __CUDA_ARCH__ >= 800
// Since Ampere, one instruction adds up 32-bit integers.
template <>
__device__ inline int warp_total<Sum<int>>(int value) {
  return __reduce_add_sync(all_lanes, value);
}
template <>
__device__ inline unsigned warp_total<Sum<unsigned>>(unsigned value) {
  return __reduce_add_sync(all_lanes, value);
}
#endif

template <class T>
struct Scanned {
  /// The earlier threads' values, combined.
  T before;
  T total;
};

/// Hillis and Steele's scan, in registers.
template <class Op, class T>
__device__ Scanned<T> warp_scan(T value) {
  for (int stride = 1; stride < warp_size; stride *= 2) {
    const T earlier = __shfl_up_sync(all_lanes, value, stride);
    if (lane_id() >= stride) value = Op()(earlier, value);
  }
  const T before = __shfl_up_sync(all_lanes, value, 1);
  return {lane_id() > 0 ? before : Op::identity(), from_lane(value, warp_size - 1)};
}

/// Each warp totals its values, and every warp then totals those. A barrier must come between two calls.
template <class Op, class T>
__device__ T block_total(T value) {
  __shared__ T warp_totals[warp_size];
  value = warp_total<Op>(value);
  if (lane_id() == 0) warp_totals[warp_id()] = value;
  __syncthreads();
  return warp_total<Op>(lane_id() < blockDim.x / warp_size ? warp_totals[lane_id()] : Op::identity());
}

/// What the earlier warps of the block have, given this warp's total. A barrier must come between two calls.
template <class Op, class T>
__device__ Scanned<T> scan_warps(T own_warp_total) {
  __shared__ T warp_totals[warp_size];
  if (lane_id() == 0) warp_totals[warp_id()] = own_warp_total;
  __syncthreads();
  const Scanned<T> warps =
      warp_scan<Op>(lane_id() < blockDim.x / warp_size ? warp_totals[lane_id()] : Op::identity());
  return {from_lane(warps.before, warp_id()), warps.total};
}

}  // namespace gx::primitives
