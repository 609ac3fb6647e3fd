#include "compute/labs/ldpc/opencl/launcher.h"
#include "compute/labs/ldpc/receiver.h"

namespace gx::ldpc {

Kernel opencl_layered();
Kernel opencl_on_chip();

Kernels opencl_receive_family() {
  return {receiver_with<OpenClLauncher>(opencl_layered()), receiver_with<OpenClLauncher>(opencl_on_chip())};
}

}  // namespace gx::ldpc
