// A scan looks serial, but a chunk needs only one number from all that comes before it. So find each
// chunk's total, scan those few totals, and then scan all the chunks at once.
#include "compute/primitives/cpu/fold.h"

namespace gx::primitives {
namespace {

template <class Op, class T = typename Op::Value>
void reduce_then_scan(const T* input, T* output, Index count, bool inclusive, T* totals) {
  const Op combine;
  fold_chunks<Op>(input, count, totals);

  T before = Op::identity();
  for (Index chunk = 0; chunk * cpu_chunk < count; ++chunk)
    before = combine(before, std::exchange(totals[chunk], before));

#pragma omp parallel for if (count > cpu_chunk)
  for (Index begin = 0; begin < count; begin += cpu_chunk) {
    // Kept apart from the offset, so that small terms are not rounded away against a large prefix.
    T running = Op::identity();
    const T offset = totals[begin / cpu_chunk];
    for (Index i = begin; i < std::min(count, begin + cpu_chunk); ++i) {
      const T next = combine(running, input[i]);
      output[i] = combine(offset, inclusive ? next : running);
      running = next;
    }
  }
}

Launch prepare(CpuDevice& /*device*/, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    using T = typename Op::Value;
    const Index chunks = divide_up(problem.count, cpu_chunk);
    T* totals = buffers.scratch(chunks * sizeof(T)).template as<T>();
    const auto run = [=, &problem, &buffers](Steps&) {
      reduce_then_scan<Op>(buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(),
                           problem.count, problem.inclusive, totals);
    };
    return {.run = run, .sum_depth = std::min(problem.count, cpu_chunk + chunks)};
  });
}

}  // namespace

Kernel cpu_scan_reduce_then_scan() {
  return make_kernel(prepare,
                     {.experiment = "scan",
                      .name = "reduce-then-scan",
                      .idea = "Total each chunk, scan the totals, then scan every chunk from its offset."});
}

}  // namespace gx::primitives
