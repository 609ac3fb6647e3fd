#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {

Kernel opencl_fused() { return fused_kernel<OpenClLauncher>(); }

}  // namespace gx::ldpc
