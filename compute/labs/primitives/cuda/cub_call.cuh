#pragma once

#include <cub/version.cuh>

#include <limits>

#include "compute/backends/cuda/cuda_device.h"

namespace gx::primitives {

/// A thread of DeviceReduce sums its share in a row, and there is a block or more on each multiprocessor.
inline Index cub_reduce_depth(const Device& device, Index count) {
  return count / (128 * device.info().compute_units) + 128;
}

/// CUB's device-wide routines are called twice. With no temporary storage they only say how much
/// they need; with it, they do the work. Only the second call is timed.
template <class Call>
Launch two_phase_call(Buffers& buffers, Index count, Index sum_depth, const Call& call) {
  if (CUB_VERSION < 200800 && count > std::numeric_limits<int>::max()) {
    throw Unsupported("this toolkit's CUB stops at 2^31 - 1 elements; build with CUDA 12.9 or later", "n");
  }
  std::size_t bytes = 0;
  check_cuda(call(nullptr, bytes), "CUB's request for temporary storage");
  void* temporary = buffers.scratch(static_cast<Index>(bytes)).as();
  return {.run = [=](Steps&) mutable { check_cuda(call(temporary, bytes), "CUB's launch"); },
          .sum_depth = sum_depth};
}

}  // namespace gx::primitives
