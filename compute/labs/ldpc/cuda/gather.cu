#include "compute/labs/ldpc/cuda/launcher.cuh"

namespace gx::ldpc {

Kernel cuda_gather() { return gather_kernel<CudaLauncher>(); }

}  // namespace gx::ldpc
