#include "compute/labs/ldpc/cuda/launcher.cuh"

namespace gx::ldpc {

Kernel cuda_stages() { return stages_kernel<CudaLauncher>(); }

}  // namespace gx::ldpc
