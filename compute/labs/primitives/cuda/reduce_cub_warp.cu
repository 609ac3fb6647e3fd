// cub::WarpReduce. Each warp has its own temporary storage, and the result is valid in lane 0 only.
#include <cub/warp/warp_reduce.cuh>

#include "compute/labs/primitives/cuda/shapes.cuh"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class Op>
__global__ void reduce_warps(Op op, Runs runs, const typename Op::Value* input, typename Op::Result* output) {
  using WarpReduce = cub::WarpReduce<typename Op::Partial>;
  __shared__ typename WarpReduce::TempStorage storage[1024 / warp_size];
  const auto total = WarpReduce(storage[threadIdx.x / warp_size]).Reduce(runs.fold(op, input), op);
  if (threadIdx.x % warp_size == 0 && runs.begin() < runs.count)
    output[runs.thread() / warp_size] = Op::finish(total);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_any_operator(problem, [&]<class Op>(Op op) -> Launch {
    const auto run = [=, &device, &problem, &buffers, runs = Runs(problem)](Steps&) {
      if (runs.blocks == 0) return;
      reduce_warps<<<runs.blocks, problem.block_size, 0, device.stream()>>>(
          op, runs, buffers[ReduceProblem::input].as<typename Op::Value>(),
          buffers[ReduceProblem::output].as<typename Op::Result>());
    };
    return {.run = run, .sum_depth = problem.items_per_thread + 5};
  });
}

}  // namespace

Kernel cuda_reduce_cub_warp() {
  return with_last_pass(prepare, {.experiment = "reduce",
                                  .name = "cub-warp",
                                  .idea = "cub::WarpReduce, which is five shuffles.",
                                  .is_library = true,
                                  .limit = only_at(Scope::warp)});
}

}  // namespace gx::primitives
