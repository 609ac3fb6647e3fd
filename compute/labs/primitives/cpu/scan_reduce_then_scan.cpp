// A scan looks serial, but a chunk needs only one number from all that comes before it. So find each
// chunk's total, scan those few totals, and then scan all the chunks at once.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

template <class Op, class T = typename Op::Value>
void reduce_then_scan(const ScanProblem& problem, const T* input, T* output, T* totals) {
  const Op combine;
  const Index length = piece_length(problem);
  const bool chained = problem.scope == Scope::device;  // blocks and warps each start afresh
  if (chained) {
    for_each_piece(problem.count, length,
                   [&](Index begin, Index end) { totals[begin / length] = fold<Op>(input, begin, end); });
    T before = Op::identity();
    for (Index chunk = 0; chunk * length < problem.count; ++chunk) {
      const T total = std::exchange(totals[chunk], before);
      before = combine(before, total);
    }
  }

  for_each_piece(problem.count, length, [=, inclusive = problem.inclusive](Index begin, Index end) {
    const T offset = chained ? totals[begin / length] : Op::identity();
    // Kept apart from the offset, so that small terms are not rounded away against a large prefix.
    T running = Op::identity();
    for (Index i = begin; i < end; ++i) {
      const T next = combine(running, input[i]);
      output[i] = combine(offset, inclusive ? next : running);
      running = next;
    }
  });
}

Launch prepare(CpuDevice& /*device*/, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    using T = typename Op::Value;
    const Index chunks = problem.scope == Scope::device ? divide_up(problem.count, cpu_chunk) : 0;
    const Buffer& totals = buffers.scratch(chunks * sizeof(T));
    const auto run = [&](Steps&) {
      reduce_then_scan<Op>(problem, buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
                           totals.as<T>());
    };
    return {.run = run, .sum_depth = piece_length(problem) + chunks};
  });
}

}  // namespace

Kernel cpu_scan_reduce_then_scan() { return with_last_pass(prepare, reduce_then_scan_info()); }

}  // namespace gx::primitives
