// cub::WarpScan, with temporary storage for each warp. Each thread folds its run, the warp scans
// those totals, and each thread then scans its run from there.
#include <cub/warp/warp_scan.cuh>

#include "compute/labs/primitives/cuda/shapes.cuh"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class T>
__global__ void scan_warps(AnyOperator<T> op, Runs runs, const T* input, T* output, bool inclusive) {
  using WarpScan = cub::WarpScan<T>;
  __shared__ typename WarpScan::TempStorage storage[1024 / warp_size];
  T before;
  WarpScan(storage[threadIdx.x / warp_size]).ExclusiveScan(runs.fold(op, input), before, op.identity(), op);
  runs.scan(op, before, input, output, inclusive);
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  return visit_any_operator(problem, [&]<class T>(AnyOperator<T> op) -> Launch {
    const auto run = [=, &device, &problem, &buffers, runs = Runs(problem)](Steps&) {
      if (runs.blocks == 0) return;
      scan_warps<<<runs.blocks, problem.block_size, 0, device.stream()>>>(
          op, runs, buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
          problem.inclusive);
    };
    return {.run = run, .sum_depth = 2 * problem.items_per_thread + 6};
  });
}

}  // namespace

Kernel cuda_scan_cub_warp() {
  return with_last_pass(prepare, {.experiment = "scan",
                                  .name = "cub-warp",
                                  .idea = "cub::WarpScan, which is Hillis and Steele's scan in shuffles.",
                                  .is_library = true,
                                  .limit = only_at(Scope::warp)});
}

}  // namespace gx::primitives
