#include "compute/primitives/opencl/operator_options.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  const std::string source = "compute/primitives/opencl/reduce_tree.cl";
  const cl::Kernel stretch_totals = device.kernel(source, "stretch_totals", operator_options(problem));
  const cl::Kernel grand_total = device.kernel(source, "grand_total", operator_options(problem));
  const Stretches stretches(device, problem.count, 8 * device.group_size());
  constexpr Index largest_partial = 16;
  const Buffer& totals = buffers.scratch(stretches.grid.groups * largest_partial);

  const auto run = [=, &device, &problem, &buffers, &totals](Steps&) {
    device.launch(stretch_totals, stretches.grid, buffers[ReduceProblem::input], problem.count,
                  stretches.length, totals);
    device.launch(grand_total, device.grid_for(1), totals, stretches.grid.groups,
                  buffers[ReduceProblem::output]);
  };
  return {.run = run,
          .sum_depth =
              std::min(problem.count, (stretches.length + stretches.grid.groups) / device.group_size() + 17)};
}

}  // namespace

Kernel opencl_reduce_tree() {
  return make_kernel(
      prepare,
      {.experiment = "reduce",
       .name = "tree",
       .idea = "Each work-group totals a stretch with a tree in local memory; one more totals those."});
}

}  // namespace gx::primitives
