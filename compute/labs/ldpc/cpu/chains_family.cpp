#include "compute/labs/ldpc/cpu/launcher.h"

namespace gx::ldpc {

Kernels cpu_chains_family() { return chain_kernels<CpuLauncher>(); }

}  // namespace gx::ldpc
