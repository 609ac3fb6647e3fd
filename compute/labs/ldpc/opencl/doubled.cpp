#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {

Kernel opencl_doubled() {
  return make_kernel(prepare_words<OpenClLauncher>, doubled_info(OpenClLauncher::encoder_source));
}

}  // namespace gx::ldpc
