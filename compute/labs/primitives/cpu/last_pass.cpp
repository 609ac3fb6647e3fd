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

Launch payload_pass(CpuDevice& /*device*/, const SortProblem& problem, Buffers& buffers) {
  return visit_payload_bits(problem, [&]<class Bits>(Bits) -> Launch {
    const Bits* from = buffers[SortProblem::payload_input].as<Bits>();
    const auto* indices = buffers[SortProblem::indices].as<std::uint32_t>();
    Bits* to = buffers[SortProblem::payload_output].as<Bits>();
    return {
        [=, &problem](Steps&) { for_each_item(problem.count, [=](Index i) { to[i] = from[indices[i]]; }); }};
  });
}

}  // namespace gx::primitives
