// The cores fold a chunk each with SIMD, and one then combines the chunks' totals. The chunks are
// fixed, so a float sum comes out the same for any number of threads.
#include "compute/primitives/cpu/fold.h"

namespace gx::primitives {
namespace {

Launch prepare(CpuDevice& /*device*/, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op combine) -> Launch {
    const Index chunks = divide_up(problem.count, cpu_chunk);
    auto* totals = buffers.scratch(chunks * sizeof(typename Op::Partial)).template as<typename Op::Partial>();
    const auto run = [=, &problem, &buffers](Steps&) {
      fold_chunks<Op>(buffers[ReduceProblem::input].as<typename Op::Value>(), problem.count, totals);
      auto total = Op::identity();
      for (Index chunk = 0; chunk < chunks; ++chunk) total = combine(total, totals[chunk]);
      *buffers[ReduceProblem::output].as<typename Op::Result>() = Op::finish(total);
    };
    return {.run = run,
            .sum_depth = std::min(problem.count, cpu_chunk / fold_lanes + 2 * fold_lanes + chunks)};
  });
}

}  // namespace

Kernel cpu_reduce_chunks() {
  return make_kernel(prepare,
                     {.experiment = "reduce",
                      .name = "chunks",
                      .idea = "Each core folds chunks in SIMD lanes; then their totals are combined."});
}

}  // namespace gx::primitives
