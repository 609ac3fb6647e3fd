// The cores fold a chunk each with SIMD, and one then combines the chunks' totals. The chunks are
// fixed, so a float sum comes out the same for any number of threads.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

template <class Op>
void reduce(const ReduceProblem& problem, const typename Op::Value* input, typename Op::Partial* totals,
            typename Op::Result* output) {
  const Index length = piece_length(problem);
  if (problem.scope != Scope::device) {
    const auto reduce_segment = [&](Index begin, Index end) {
      output[begin / length] = Op::finish(fold<Op>(input, begin, end));
    };
    return for_each_piece(problem.count, length, reduce_segment, quick_alone);
  }
  const auto reduce_chunk = [&](Index begin, Index end) {
    totals[begin / length] = fold<Op>(input, begin, end);
  };
  for_each_piece(problem.count, length, reduce_chunk, quick_alone);
  auto total = Op::identity();
  for (Index chunk = 0; chunk * length < problem.count; ++chunk) total = Op()(total, totals[chunk]);
  *output = Op::finish(total);
}

Launch prepare(CpuDevice& /*device*/, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    const Index chunks = problem.scope == Scope::device ? divide_up(problem.count, cpu_chunk) : 0;
    const Buffer& totals = buffers.scratch(chunks * sizeof(typename Op::Partial));
    const auto run = [&](Steps&) {
      reduce<Op>(problem, buffers[ReduceProblem::input].as<typename Op::Value>(),
                 totals.as<typename Op::Partial>(), buffers[ReduceProblem::output].as<typename Op::Result>());
    };
    return {.run = run, .sum_depth = piece_length(problem) / fold_lanes + 2 * fold_lanes + chunks};
  });
}

}  // namespace

Kernel cpu_reduce_chunks() {
  return with_last_pass(prepare,
                        {.experiment = "reduce",
                         .name = "chunks",
                         .idea = "Each core folds chunks in SIMD lanes; then their totals are combined."});
}

}  // namespace gx::primitives
