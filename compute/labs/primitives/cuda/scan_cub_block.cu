// cub::BlockScan. Each thread folds its run, the block scans those totals, and each thread then scans
// its run from there. An exclusive scan with a custom operator takes (input, output, identity, operator).
#include <cub/block/block_scan.cuh>

#include "compute/labs/primitives/cuda/shapes.cuh"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

// In the order of the `algorithm` parameter's choices.
constexpr std::array algorithms{cub::BLOCK_SCAN_RAKING, cub::BLOCK_SCAN_RAKING_MEMOIZE,
                                cub::BLOCK_SCAN_WARP_SCANS};

template <int threads, cub::BlockScanAlgorithm algorithm, class T>
__global__ __launch_bounds__(threads) void scan_blocks(AnyOperator<T> op, Runs runs, const T* input,
                                                       T* output, bool inclusive) {
  using BlockScan = cub::BlockScan<T, threads, algorithm>;
  __shared__ typename BlockScan::TempStorage storage;
  T before;
  BlockScan(storage).ExclusiveScan(runs.fold(op, input), before, op.identity(), op);
  runs.scan(op, before, input, output, inclusive);
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_any_operator(problem, [&]<class T>(AnyOperator<T> op) -> Launch {
    decltype(&scan_blocks<32, algorithms[0], T>) kernel = nullptr;
    visit_block_size(problem.block_size, [&]<int threads>(std::integral_constant<int, threads>) {
      kernel = std::array{scan_blocks<threads, algorithms[0], T>, scan_blocks<threads, algorithms[1], T>,
                          scan_blocks<threads, algorithms[2], T>}
                   .at(problem.algorithm);
    });
    const auto run = [=, &device, &problem, &buffers, runs = Runs(problem)](Steps&) {
      if (runs.blocks == 0) return;
      kernel<<<runs.blocks, problem.block_size, 0, device.stream()>>>(
          op, runs, buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
          problem.inclusive);
    };
    return {.run = run, .sum_depth = 2 * problem.items_per_thread + 72};
  });
}

}  // namespace

Kernel cuda_scan_cub_block() {
  return with_last_pass(prepare, {.experiment = "scan",
                                  .name = "cub-block",
                                  .idea = "cub::BlockScan, with the chosen algorithm.",
                                  .is_library = true,
                                  .limit = only_at(Scope::block)});
}

}  // namespace gx::primitives
