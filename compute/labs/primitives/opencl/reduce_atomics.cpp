#include "compute/labs/primitives/atomics.h"
#include "compute/labs/primitives/opencl/build_options.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  if (size_of(problem.type) == 8 && !device.has_extension("cl_khr_int64_base_atomics")) {
    throw Unsupported(device.info().title() + " has no 64-bit atomics");
  }
  const std::string source = "compute/labs/primitives/opencl/reduce_atomics.cl";
  const std::string options =
      fmt::format("{} -DWORD_BYTES={}", operator_options(problem), size_of(problem.type));
  const cl::Kernel start = device.kernel(source, "start_total", options);
  const cl::Kernel reduce = device.kernel(source, "reduce_atomically", options);
  const Grid grid{std::max<Index>(64, 4 * device.info().compute_units), device.group_size()};

  const auto run = [=, &device, &problem, &buffers](Steps& steps) {
    device.launch(start, device.grid_for(1), buffers[ReduceProblem::output]);
    steps.in_slices(problem.count, work_per_atomic, [&](Index begin, Index count) {
      device.launch(reduce, grid, buffers[ReduceProblem::input], begin, begin + count,
                    buffers[ReduceProblem::output]);
    });
  };
  return {.run = run, .sum_depth = atomics_depth(device.info(), problem.count, grid.groups)};
}

}  // namespace

Kernel opencl_reduce_atomics() { return make_kernel(prepare, atomics_info()); }

}  // namespace gx::primitives
