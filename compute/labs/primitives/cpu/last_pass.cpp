#include "compute/labs/primitives/last_pass.h"

#include "compute/labs/primitives/cpu/loops.h"

namespace gx::primitives {

Launch initial_pass(CpuDevice& /*device*/, const CombineProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op op) -> Launch {
    auto* output = buffers[CombineProblem::output].as<typename Op::Value>();
    return {[=, count = problem.output_count(), initial = problem.initial_or(Op::identity())](Steps&) {
      for_each_item(count, [=](Index i) { output[i] = op(initial, output[i]); });
    }};
  });
}

}  // namespace gx::primitives
