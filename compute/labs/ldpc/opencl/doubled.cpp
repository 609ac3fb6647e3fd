#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {

Kernel opencl_doubled() {
  return words_kernel<OpenClLauncher>("doubled",
                                      "Holds each column twice in a row, so that a rotation never wraps.");
}

}  // namespace gx::ldpc
