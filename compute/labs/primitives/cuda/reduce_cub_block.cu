// cub::BlockReduce. All of a block's threads call it together, sharing its temporary storage, and the
// result is valid in thread 0 only. Threads past the end bring the identity.
#include <cub/block/block_reduce.cuh>

#include "compute/labs/primitives/cuda/shapes.cuh"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

// In the order of the `algorithm` parameter's choices.
constexpr std::array algorithms{cub::BLOCK_REDUCE_WARP_REDUCTIONS, cub::BLOCK_REDUCE_RAKING,
                                cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY};

template <int threads, cub::BlockReduceAlgorithm algorithm, class Op>
__global__ __launch_bounds__(threads) void reduce_blocks(Op op, Runs runs, const typename Op::Value* input,
                                                         typename Op::Result* output) {
  using BlockReduce = cub::BlockReduce<typename Op::Partial, threads, algorithm>;
  __shared__ typename BlockReduce::TempStorage storage;
  const auto total = BlockReduce(storage).Reduce(runs.fold(op, input), op);
  if (threadIdx.x == 0) output[blockIdx.x] = Op::finish(total);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_any_operator(problem, [&]<class Op>(Op op) -> Launch {
    decltype(&reduce_blocks<32, algorithms[0], Op>) kernel = nullptr;
    visit_block_size(problem.block_size, [&]<int threads>(std::integral_constant<int, threads>) {
      kernel =
          std::array{reduce_blocks<threads, algorithms[0], Op>, reduce_blocks<threads, algorithms[1], Op>,
                     reduce_blocks<threads, algorithms[2], Op>}
              .at(problem.algorithm);
    });
    const auto run = [=, &device, &problem, &buffers, runs = Runs(problem)](Steps&) {
      if (runs.blocks == 0) return;
      kernel<<<runs.blocks, problem.block_size, 0, device.stream()>>>(
          op, runs, buffers[ReduceProblem::input].as<typename Op::Value>(),
          buffers[ReduceProblem::output].as<typename Op::Result>());
    };
    return {.run = run, .sum_depth = problem.items_per_thread + 40};
  });
}

}  // namespace

Kernel cuda_reduce_cub_block() {
  return with_last_pass(prepare, {.experiment = "reduce",
                                  .name = "cub-block",
                                  .idea = "cub::BlockReduce, with the chosen algorithm.",
                                  .is_library = true,
                                  .limit = only_at(Scope::block)});
}

}  // namespace gx::primitives
