#include <cstdlib>

#include "compute/backends/cuda/module.h"
#include "compute/core/installation.h"

namespace gx {

void load_cuda_module(Kernels& kernels, Devices& devices) {
  const char* chosen = std::getenv("GPU_EXPLORER_CUDA_MODULE");
  load_module({"CUDA", chosen != nullptr ? chosen : library_folder() / "libgpu-explorer-cuda.so",
               "gx_register_cuda", "the CUDA toolkit's nvcc", "the CUDA toolkit's cuBLAS"},
              kernels, devices);
}

}  // namespace gx
