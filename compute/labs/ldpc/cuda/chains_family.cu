#include "compute/labs/ldpc/cuda/launcher.cuh"

namespace gx::ldpc {

Kernels cuda_chains_family() { return chain_kernels<CudaLauncher>(); }

}  // namespace gx::ldpc
