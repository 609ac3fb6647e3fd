#include "compute/labs/gemm/opencl/rung.h"

namespace gx::gemm {
namespace {

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles("compute/labs/gemm/opencl/coalesced.cl", coalesced_tiling, 20, device, problem,
                      buffers);
}

}  // namespace

Kernel opencl_coalesced() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "coalesced",
                      .idea = "Neighbouring work-items take neighbouring columns, so that their loads merge.",
                      .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
