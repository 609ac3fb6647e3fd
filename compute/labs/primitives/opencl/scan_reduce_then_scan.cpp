#include "compute/labs/primitives/opencl/reduce_level.h"
#include "compute/labs/primitives/stretches.h"

namespace gx::primitives {
namespace {

constexpr Index items = 11;

Launch prepare(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const cl::Kernel scan =
      device.kernel("compute/labs/primitives/opencl/scan_reduce_then_scan.cl", "scan_stretches",
                    fmt::format("{} -DITEMS={}", operator_options(problem), items));
  const bool chained = problem.scope == Scope::device;
  const Index length =
      chained ? filling_stretch(device, problem.count, items * device.group_size()) : problem.stretch();
  const Grid grid{divide_up(problem.count, length), device.group_size()};
  const Buffer& input = buffers[ScanProblem::input];
  const Buffer& totals = buffers.scratch(chained ? grid.groups * size_of(problem.type) : 0);
  const Level reduction{.first = true,
                        .from = &input,
                        .to = &totals,
                        .count = problem.count,
                        .stretch = length,
                        .blocks = grid.groups,
                        .threads = static_cast<int>(grid.group_size)};

  const auto run = [=, &device, &problem, &buffers, &input, &totals,
                    reduce = tree_launcher(device, problem)](Steps&) {
    if (chained) reduce(reduction);
    device.launch(scan, grid, input, problem.count, length, totals, cl_int{chained ? 1 : 0},
                  cl_int{problem.inclusive ? 1 : 0}, buffers[ScanProblem::output]);
  };
  return {.run = run, .sum_depth = (2 * length + (chained ? grid.groups : 0)) / device.group_size() + 48};
}

}  // namespace

Kernel opencl_scan_reduce_then_scan() {
  return make_kernel(prepare,
                     {.experiment = "scan",
                      .name = "reduce-then-scan",
                      .idea = "Total each work-group's stretch, then scan every stretch from its offset.",
                      .main_source = "compute/labs/primitives/opencl/scan_reduce_then_scan.cl"});
}

}  // namespace gx::primitives
