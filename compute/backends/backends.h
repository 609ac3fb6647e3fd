#pragma once

#include <vector>

#include "compute/core/machine.h"

namespace gx {

/// CUDA, OpenCL and the CPU, in order of preference.
std::vector<Backend> standard_backends();

// The build writes these from the add_kernels lines of compute/CMakeLists.txt.
Kernels cpu_kernels();
Kernels opencl_kernels();
Kernels cuda_kernels();

}  // namespace gx
