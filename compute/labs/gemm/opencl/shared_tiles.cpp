#include "compute/labs/gemm/opencl/rung.h"

namespace gx::gemm {
namespace {

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles("compute/labs/gemm/opencl/shared_tiles.cl", shared_tiling, 6, device, problem, buffers);
}

}  // namespace

Kernel opencl_shared_tiles() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "shared-tiles",
                      .idea = "A work-group fetches tiles of A and B once, and its work-items share them.",
                      .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
