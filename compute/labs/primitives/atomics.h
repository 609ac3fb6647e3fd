// How the `atomics` rung is launched, on either back end.
#pragma once

#include "compute/core/steps.h"

namespace gx::primitives {

/// For slicing: a contended atomic takes as long as this many flops of a tuned GEMM.
constexpr double work_per_atomic = 8192;

inline Index atomics_blocks(const DeviceInfo& device) {
  return std::max<Index>(64, 4 * device.compute_units);
}

/// A term passes through its block's total, and then through the output, once for each block of each slice.
inline Index atomics_depth(const Device& device, Index count) {
  const Index blocks = atomics_blocks(device.info());
  const Index slice = Steps::slice_size(device, work_per_atomic);
  return std::min(count, slice) / blocks + 256 + blocks * divide_up(count, slice);
}

}  // namespace gx::primitives
