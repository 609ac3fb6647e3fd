// The C++ library's merge sort. One segment is one call on one core, so only blocks and warps run in
// parallel.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

// A long segment is sorted in runs that are then merged, as the library does inside, so that Stop can get in
// between.
template <class T, class Less>
void stable_sort(const SortProblem& problem, T* items, Steps& steps, const Less& less) {
  constexpr Index longest_run = 1 << 22;
  if (problem.segment() <= longest_run) {
    return for_each_piece(problem.count, problem.segment(), [&](Index begin, Index end) {
      std::stable_sort(items + begin, items + end, less);
    });
  }
  for (Index run = longest_run; run < 2 * problem.count; run *= 2) {
    for (Index begin = 0; begin < problem.count; begin += run) {
      steps.checkpoint();
      T* end = items + std::min(problem.count, begin + run);
      if (run == longest_run) {
        std::stable_sort(items + begin, end, less);
      } else {
        std::inplace_merge(items + begin, std::min(items + begin + run / 2, end), end, less);
      }
    }
  }
}

Launch prepare(CpuDevice& /*device*/, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) -> Launch {
    return {[order, &problem, &buffers](Steps& steps) {
      const Bits* input = buffers[SortProblem::input].as<Bits>();
      Bits* output = buffers[SortProblem::output].as<Bits>();
      if (!problem.pairs) {
        std::copy_n(input, problem.count, output);
        return stable_sort(problem, output, steps, [order](Bits a, Bits b) { return order(a) < order(b); });
      }
      auto* indices = buffers[SortProblem::indices].as<std::uint32_t>();
      std::copy_n(buffers[SortProblem::positions].as<std::uint32_t>(), problem.count, indices);
      stable_sort(problem, indices, steps,
                  [=](std::uint32_t i, std::uint32_t j) { return order(input[i]) < order(input[j]); });
      for_each_item(problem.count, [=](Index i) { output[i] = input[indices[i]]; });
    }};
  });
}

}  // namespace

Kernel cpu_sort_standard() {
  return with_last_pass(prepare, {.experiment = "sort",
                                  .name = "stable-sort",
                                  .idea = "std::stable_sort, on one core for each segment.",
                                  .is_library = true});
}

}  // namespace gx::primitives
