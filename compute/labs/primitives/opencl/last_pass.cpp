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

Launch payload_pass(OpenClDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_payload_bits(problem, [&](auto zero) -> Launch {
    const cl::Kernel kernel = device.kernel("compute/labs/primitives/opencl/gather.cl", "gather",
                                            sizeof zero == 8 ? "-DBITS=ulong" : "-DBITS=uint");
    return {[&, kernel](Steps&) {
      device.launch(kernel, device.grid_for(problem.count), buffers[SortProblem::payload_input],
                    buffers[SortProblem::indices], buffers[SortProblem::payload_output], problem.count);
    }};
  });
}

}  // namespace gx::primitives
