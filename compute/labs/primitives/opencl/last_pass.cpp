#include "compute/labs/primitives/last_pass.h"

#include "compute/labs/primitives/opencl/operator_options.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {

Launch initial_pass(OpenClDevice& device, const CombineProblem& problem, Buffers& buffers) {
  const cl::Kernel kernel = device.kernel("compute/labs/primitives/opencl/take_in_initial.cl",
                                          "take_in_initial", operator_options(problem));
  return visit_value_type(problem, [&](auto zero) -> Launch {
    return {
        [=, &device, &buffers, count = problem.output_count(), initial = problem.initial_or(zero)](Steps&) {
          device.launch(kernel, device.grid_for(count), initial, buffers[CombineProblem::output], count);
        }};
  });
}

}  // namespace gx::primitives
