#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {

Kernels opencl_chains_family() { return chain_kernels<OpenClLauncher>(); }

}  // namespace gx::ldpc
