#include "compute/backends/sim/module.h"
#include "compute/core/installation.h"

namespace gx {

void load_sim_module(Kernels& kernels, Devices& devices) {
  load_module({"simulator", library_folder() / "libgpu-explorer-sim.so", "gx_register_sim", "clang-19",
               "the program's other libraries"},
              kernels, devices);
}

}  // namespace gx
