#include "compute/labs/gemm/opencl/rung.h"

namespace gx::gemm {
namespace {

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles("compute/labs/gemm/opencl/pipelined.cl", opencl_pipelined_tiling, 1, device, problem,
                      buffers);
}

}  // namespace

Kernel opencl_pipelined() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "pipelined",
                      .idea = "Register tiles whose next operands arrive while these are multiplied.",
                      .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
