#include "compute/labs/ldpc/cpu/launcher.h"

namespace gx::ldpc {

Kernel cpu_fused() { return fused_kernel<CpuLauncher>(); }

}  // namespace gx::ldpc
