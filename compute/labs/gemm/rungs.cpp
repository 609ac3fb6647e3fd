#include "compute/labs/gemm/rungs.h"

#include <fmt/format.h>

namespace gx::gemm {

KernelInfo Rung::info(Backend backend) const {
  const bool opencl = backend == Backend::opencl;
  return {.experiment = "gemm",
          .name = name,
          .idea = fmt::format(fmt::runtime(idea), fmt::arg("thread", opencl ? "work-item" : "thread"),
                              fmt::arg("block", opencl ? "work-group" : "block")),
          .limit = own_kernel_limit(only)};
}

KernelInfo Rung::textbook_info(Backend backend, const char* source) const {
  KernelInfo textbook = info(backend);
  textbook.main_source = source;
  textbook.is_textbook = true;
  return textbook;
}

}  // namespace gx::gemm
