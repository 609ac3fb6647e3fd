#include "compute/primitives/opencl/operator_options.h"

namespace gx::primitives {
namespace {

constexpr Index items = 11;

Launch prepare(OpenClDevice& device, const ScanProblem& problem, Buffers& buffers) {
  const std::string source = "compute/primitives/opencl/scan_reduce_then_scan.cl";
  const std::string options = fmt::format("{} -DITEMS={}", operator_options(problem), items);
  const cl::Kernel stretch_totals = device.kernel(source, "stretch_totals", options);
  const cl::Kernel scan_stretches = device.kernel(source, "scan_stretches", options);
  const Stretches stretches(device, problem.count, items * device.group_size());
  const Buffer& totals = buffers.scratch(stretches.grid.groups * size_of(problem.type));

  const auto run = [=, &device, &problem, &buffers, &totals](Steps&) {
    const Buffer& input = buffers[ScanProblem::input];
    device.launch(stretch_totals, stretches.grid, input, problem.count, stretches.length, totals);
    device.launch(scan_stretches, stretches.grid, input, problem.count, stretches.length, totals,
                  cl_int{problem.inclusive ? 1 : 0}, buffers[ScanProblem::output]);
  };
  return {.run = run,
          .sum_depth = std::min(problem.count,
                                (2 * stretches.length + stretches.grid.groups) / device.group_size() + 32)};
}

}  // namespace

Kernel opencl_scan_reduce_then_scan() {
  return make_kernel(prepare,
                     {.experiment = "scan",
                      .name = "reduce-then-scan",
                      .idea = "Total each work-group's stretch, then scan every stretch from its offset."});
}

}  // namespace gx::primitives
