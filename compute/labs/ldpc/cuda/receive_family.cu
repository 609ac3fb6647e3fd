#include "compute/labs/ldpc/cuda/launcher.cuh"
#include "compute/labs/ldpc/receiver.h"

namespace gx::ldpc {

Kernel cuda_layered();
Kernel cuda_paired();

Kernels cuda_receive_family() {
  return {receiver_with<CudaLauncher>(cuda_layered()), receiver_with<CudaLauncher>(cuda_paired())};
}

}  // namespace gx::ldpc
