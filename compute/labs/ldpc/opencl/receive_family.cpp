#include "compute/labs/ldpc/opencl/launcher.h"
#include "compute/labs/ldpc/receiver.h"

namespace gx::ldpc {

Kernel opencl_layered();

Kernels opencl_receive_family() { return {receiver_with<OpenClLauncher>(opencl_layered())}; }

}  // namespace gx::ldpc
