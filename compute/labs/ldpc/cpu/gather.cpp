#include "compute/labs/ldpc/cpu/launcher.h"

namespace gx::ldpc {

Kernel cpu_gather() { return gather_kernel<CpuLauncher>(); }

}  // namespace gx::ldpc
