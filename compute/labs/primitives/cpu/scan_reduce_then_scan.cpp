// A scan looks serial, but a chunk needs only one number from all that comes before it. So find each
// chunk's total, scan those few totals, and then scan all the chunks at once.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

/// A single running total would wait on itself at every element. Each small group is scanned from nothing
/// instead, so that the core can overlap several.
template <class Op, bool inclusive, class T>
void scan_piece(const T* input, T* output, Index count, T offset) {
  constexpr Index group = 8;
  const Op combine;
  // Kept apart from the offset, so that small terms are not rounded away against a large prefix.
  T running = Op::identity();
  const auto scan_group = [&](Index begin, Index size) {
    const T before = combine(offset, running);
    T within = Op::identity();
    for (Index i = begin; i < begin + size; ++i) {
      const T next = combine(within, input[i]);
      output[i] = combine(before, inclusive ? next : within);
      within = next;
    }
    running = combine(running, within);
  };
  const Index whole = count / group * group;
  for (Index begin = 0; begin < whole; begin += group) scan_group(begin, group);
  scan_group(whole, count - whole);
}

template <class Op, class T = typename Op::Value>
void reduce_then_scan(const ScanProblem& problem, const T* input, T* output, T* totals) {
  const Index length = piece_length(problem);
  const bool chained = problem.scope == Scope::device;  // blocks and warps each start afresh
  if (chained) {
    const auto reduce = [&](Index begin, Index end) { totals[begin / length] = fold<Op>(input, begin, end); };
    for_each_piece(problem.count, length, reduce, quick_alone);
    T before = Op::identity();
    for (Index chunk = 0; chunk * length < problem.count; ++chunk) {
      const T total = std::exchange(totals[chunk], before);
      before = Op()(before, total);
    }
  }

  const auto scan = [&](Index begin, Index end) {
    const T offset = chained ? totals[begin / length] : Op::identity();
    (problem.inclusive ? scan_piece<Op, true, T> : scan_piece<Op, false, T>)(input + begin, output + begin,
                                                                             end - begin, offset);
  };
  for_each_piece(problem.count, length, scan, quick_alone);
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
