// The pipeline of pipelined.cuh, with large tiles and all of k in each block.
#include "compute/labs/gemm/cuda/pipelined.cuh"
#include "compute/labs/gemm/rungs.h"

namespace gx::gemm {
namespace {

struct Large {
  static constexpr Tiling tiling = pipelined_tiling;
  static constexpr int stages = 3;
  __device__ static int thread() { return threadIdx.x; }
};

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const std::vector<Part> parts = parts_of(whole_call(problem, buffers), device, pipelined_rung.slowdown);
  return launch_each(parts, [&](const Part& part) {
    pipelined::launch<Large>(device, {problem, part}, cut_into_ranges(part.call.k, 1, pipelined::depth));
  });
}

}  // namespace

Kernel cuda_pipelined() {
  KernelInfo info = pipelined_rung.info(Backend::cuda);
  info.main_source = "compute/labs/gemm/cuda/pipelined.cuh";
  return make_kernel(prepare, info);
}

}  // namespace gx::gemm
