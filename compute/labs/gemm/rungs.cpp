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

std::string small_tiles_limit(const Problem& problem) {
  const std::string reason = own_kernel_limit(Precision::f32)(problem);
  const BlasCall& call = dynamic_cast<const GemmProblem&>(problem).call;
  const bool fits = std::min(call.m, call.n) <= 32 || call.m * call.n <= 1 << 19;
  return !reason.empty() || fits ? reason
                                 : "takes a C of up to about 700×700, or of 32 rows or columns at most";
}

}  // namespace gx::gemm
