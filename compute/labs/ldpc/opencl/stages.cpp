#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {

Kernel opencl_stages() { return stages_kernel<OpenClLauncher>(); }

}  // namespace gx::ldpc
