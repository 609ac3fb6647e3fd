#include "compute/labs/ldpc/cuda/launcher.cuh"

namespace gx::ldpc {

Kernel cuda_fused() { return fused_kernel<CudaLauncher>(); }

}  // namespace gx::ldpc
