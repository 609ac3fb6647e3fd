#include "compute/labs/gemm/opencl/rung.h"

namespace gx::gemm {
namespace {

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles("compute/labs/gemm/opencl/naive.cl", naive_tiling, 100, device, problem, buffers);
}

}  // namespace

Kernel opencl_naive() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "naive",
                      .idea = "A work-item for each element of C, reading straight from global memory.",
                      .limit = own_kernel_limit()});
}

}  // namespace gx::gemm
