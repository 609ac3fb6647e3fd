#include "compute/labs/ldpc/cpu/launcher.h"
#include "compute/labs/ldpc/receiver.h"

namespace gx::ldpc {

Kernel cpu_layered();
Kernel cpu_vector();

Kernels cpu_receive_family() {
  return {receiver_with<CpuLauncher>(cpu_layered()), receiver_with<CpuLauncher>(cpu_vector())};
}

}  // namespace gx::ldpc
