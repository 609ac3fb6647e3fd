// Since Ampere, a thread can copy from global to shared memory without waiting, and without a register.
// Older GPUs make the same copies the plain way.
#pragma once

#include "compute/core/device.h"

namespace gx::gemm {

/// Copies the first `wanted` of `bytes` bytes, and zeroes the rest. Both places are aligned to `bytes`.
template <int bytes>
__device__ __forceinline__ void copy_async(void* to, const void* from, int wanted = bytes) {
#if __CUDA_ARCH__ >= 800
  const unsigned shared = __cvta_generic_to_shared(to);
  if constexpr (bytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared), "l"(from), "r"(wanted));
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %3, %2;" ::"r"(shared), "l"(from), "r"(wanted),
                 "n"(bytes));
  }
#else
  for (int i = 0; i < bytes / 4; ++i)
    static_cast<int*>(to)[i] = 4 * i < wanted ? static_cast<const int*>(from)[i] : 0;
#endif
}

/// Closes a group of this thread's copies.
__device__ __forceinline__ void commit_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;");
#endif
}

/// Waits until all the block's groups of copies have landed, but for the latest `pending`.
template <int pending>
__device__ __forceinline__ void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory");
#endif
  __syncthreads();
}

inline std::string needs_ampere(const DeviceInfo& device) {
  return device.compute_capability >= 80 ? "" : "needs an Ampere GPU or a later one";
}

}  // namespace gx::gemm
