#include "compute/labs/gemm/opencl/rung.h"

namespace gx::gemm {
namespace {

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles("compute/labs/gemm/opencl/register_tiles.cl", register_tiling, 2, device, problem,
                      buffers);
}

}  // namespace

Kernel opencl_register_tiles() {
  return make_kernel(
      prepare, {.experiment = "gemm",
                .name = "register-tiles",
                .idea = "Each work-item keeps 8×8 elements of C in registers, so 16 loads feed 64 products.",
                .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
