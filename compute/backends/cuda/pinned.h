#pragma once

#include "compute/backends/cuda/cuda_device.h"

namespace gx {

/// Host memory that cannot be paged out, so that the GPU can reach it without the driver's help. Kernels
/// may use the same pointer.
inline Buffer allocate_pinned(Index bytes) {
  void* memory = nullptr;
  GX_CUDA(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped));
  return {memory, bytes, [](void* handle) { cudaFreeHost(handle); }};
}

}  // namespace gx
