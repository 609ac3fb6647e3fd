// The device `sim`: our textbook CUDA rungs, built against the simulator's runtime in place of NVIDIA's.
// Its names are those of the CUDA module, so it too is a module.
#pragma once

#include "compute/core/module.h"

namespace gx {

void load_sim_module(Kernels& kernels, Devices& devices);

}  // namespace gx

extern "C" [[gnu::visibility("default")]] gx::ModuleEntry gx_register_sim;
