#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {

Kernel opencl_gather() { return gather_kernel<OpenClLauncher>(); }

}  // namespace gx::ldpc
