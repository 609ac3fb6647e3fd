// The program never links CUDA. It loads a module, so that it starts without a toolkit or a driver.
#pragma once

#include "compute/core/machine.h"

namespace gx {

/// Throws DeviceError with the reason if the module, its libraries, the driver or a GPU is missing.
void load_cuda_module(Kernels& kernels, Devices& devices);

}  // namespace gx

/// The module's one entry point. C++ objects cross it, so it touches nothing and returns false
/// unless `interface_version` is the one that it was built with.
extern "C" [[gnu::visibility("default")]] bool gx_register_cuda(const char* interface_version,
                                                                gx::Kernels* kernels, gx::Devices* devices);
