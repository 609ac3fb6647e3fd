#pragma once

#include <string>

#include "compute/backends/cuda/cuda_device.h"

namespace gx::options {

/// Throws Unsupported unless `kernel` can have so many threads, in blocks of the size that the user chose.
inline void require_launchable(const void* kernel, Index threads, int block_size) {
  cudaFuncAttributes attributes{};
  GX_CUDA(cudaFuncGetAttributes(&attributes, kernel));
  if (block_size > attributes.maxThreadsPerBlock) {
    throw Unsupported("this kernel's registers allow a block_size of " +
                          std::to_string(attributes.maxThreadsPerBlock) + " at most",
                      "block_size");
  }
  if (divide_up(threads, block_size) > INT32_MAX)
    throw Unsupported("a launch has at most 2^31 blocks; raise block_size", "block_size");
}

}  // namespace gx::options
