#pragma once

#include "compute/backends/cuda/launch.cuh"

namespace gx::primitives {

static __global__ void clear_vectors(uint4* vectors, Index count) {
  let_next_kernel_start();
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) vectors[i] = {};
}

/// Unlike a memset, this lets the next kernel start beside it. The buffer's size is a multiple of 16 bytes.
static void clear_ahead(const CudaDevice& device, const Buffer& buffer) {
  const Index count = buffer.bytes() / sizeof(uint4);
  clear_vectors<<<blocks_for(count, 256), 256, 0, device.stream()>>>(buffer.as<uint4>(), count);
}

}  // namespace gx::primitives
