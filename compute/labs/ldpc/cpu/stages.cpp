#include "compute/labs/ldpc/cpu/launcher.h"

namespace gx::ldpc {

Kernel cpu_stages() { return stages_kernel<CpuLauncher>(); }

}  // namespace gx::ldpc
