// Launches with what <<<>>> cannot say: clusters, and a start before the kernel ahead has ended.
#pragma once

#include "compute/backends/cuda/cuda_device.h"

namespace gx {

struct Grid {
  Grid(dim3 blocks, dim3 threads) : blocks(blocks), threads(threads) {}

  Grid& with_shared_bytes(std::size_t bytes) {
    shared_bytes = bytes;
    return *this;
  }
  /// Blocks that run side by side, and can reach each other's shared memory. It needs Hopper code.
  Grid& in_clusters_of(unsigned count) {
    cluster = count;
    return *this;
  }
  /// With Hopper code, the kernel may start once the one ahead has called let_next_kernel_start. That hides
  /// the gap between them. It must call wait_for_last_kernel before it touches what that one uses.
  Grid& starting_early(bool wanted = true) {
    starts_early = wanted;
    return *this;
  }

  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes = 0;
  unsigned cluster = 1;
  bool starts_early = false;
};

/// For a block of the current device.
inline std::size_t most_shared_bytes() {
  int ordinal = 0;
  int bytes = 0;
  GX_CUDA(cudaGetDevice(&ordinal));
  GX_CUDA(cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, ordinal));
  return bytes;
}

/// The launch's `shared_bytes`.
template <class Layout>
__device__ Layout& shared_memory() {
  extern __shared__ __align__(1024) unsigned char bytes[];
  return reinterpret_cast<Layout&>(bytes);
}

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

__device__ inline void wait_for_last_kernel() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

/// Not so on an older GPU, nor on a new one that was given only an older one's PTX.
template <class Function>
bool is_hopper_code(Function* kernel) {
  cudaFuncAttributes attributes{};
  GX_CUDA(cudaFuncGetAttributes(&attributes, kernel));
  return attributes.ptxVersion >= 90;
}

template <class... Parameters>
void launch_grid(const CudaDevice& device, void (*kernel)(Parameters...), const Grid& grid,
                 std::type_identity_t<Parameters>... arguments) {
  cudaLaunchAttribute attributes[2]{};
  cudaLaunchConfig_t launch{grid.blocks, grid.threads, grid.shared_bytes, device.stream(), attributes};
  if (grid.cluster > 1) {
    attributes[launch.numAttrs].id = cudaLaunchAttributeClusterDimension;
    attributes[launch.numAttrs++].val.clusterDim = {grid.cluster, 1, 1};
  }
  if (grid.starts_early && is_hopper_code(kernel)) {
    attributes[launch.numAttrs].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attributes[launch.numAttrs++].val.programmaticStreamSerializationAllowed = 1;
  }
  if (grid.shared_bytes > 0)
    GX_CUDA(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, grid.shared_bytes));
  GX_CUDA(cudaLaunchKernelEx(&launch, kernel, arguments...));
}

}  // namespace gx
