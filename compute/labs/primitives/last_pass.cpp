#include "compute/labs/primitives/last_pass.h"

#include <fmt/format.h>

#include <cstring>

namespace gx::primitives {
namespace {

/// A reduction's results stand under the first inputs of their segments.
TraceStep trace_initial(const CombineProblem& problem, const Array& output) {
  TraceStep step{.label = fmt::format("take in {}", problem.initial_or(0.0)),
                 .state = Array(problem.type, {problem.count}),
                 .operations = output.size()};
  const Index width = size_of(problem.type);
  std::memset(step.state.writable(), 0, step.state.bytes());
  for (Index i = 0; i < output.size(); ++i) {
    const Index column = problem.is_scan ? i : i * problem.segment();
    step.links.push_back({column, column});
    std::memcpy(step.state.writable() + column * width, output.data() + i * width, width);
  }
  return step;
}

}  // namespace

void add_pass(Launch& launch, const Launch& pass) {
  launch.run = [first = launch.run, last = pass.run](Steps& steps) {
    first(steps);
    last(steps);
  };
}

void add_initial_pass(Launch& launch, const Launch& pass, const CombineProblem& problem,
                      const Buffers& buffers) {
  const auto trace = [&](Steps& steps) {
    if (!steps.tracing()) return;
    steps.record(trace_initial(
        problem, steps.read(buffers[CombineProblem::output], problem.type, problem.output_count())));
  };
  add_pass(launch, pass);
  add_pass(launch, {trace});
  ++launch.sum_depth;
}

}  // namespace gx::primitives
