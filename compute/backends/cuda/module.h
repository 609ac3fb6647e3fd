// The program never links CUDA. It loads a module, so that it starts without a toolkit or a driver.
#pragma once

#include "compute/core/module.h"

namespace gx {

/// Throws DeviceError with the reason if the module, its libraries, the driver or a GPU is missing.
void load_cuda_module(Kernels& kernels, Devices& devices);

}  // namespace gx

extern "C" [[gnu::visibility("default")]] gx::ModuleEntry gx_register_cuda;
