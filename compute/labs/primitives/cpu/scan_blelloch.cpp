// Blelloch's scan takes twice the passes of Hillis and Steele's, but only 2n operations, and works in
// place. The up-sweep is a reduction that leaves each subtree's total in its last element. The root is
// then cleared. In the down-sweep each node hands its prefix to its left child, and to its right child
// that prefix combined with the left child's total.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

template <class Op, class T>
void scan(const T* input, T* tree, Index count, Index segment, bool inclusive, const AfterPass& after_pass) {
  const Index length = std::min(segment, count);
  const Index segments = divide_up(count, segment);
  const auto last_of = [=](Index which) { return std::min((which + 1) * segment, count) - 1; };

  // An item for each pair of sibling subtrees, which are `stride` elements long.
  const auto sweep = [&](Index stride, bool down) {
    const Index pairs = divide_up(segment, 2 * stride);
    for_each_item(segments * pairs, [=](Index i) {
      const Index which = segment < count ? i / pairs : 0;  // of the segments; dividing is slow
      const Index left = which * segment + (2 * (i - which * pairs) + 1) * stride - 1;
      const Index right = std::min(left + stride, last_of(which));  // the end may cut a subtree short
      if (left >= right) return;
      const T right_value = tree[right];
      tree[right] = Op()(tree[left], right_value);
      if (down) tree[left] = right_value;
    });
    after_pass(down ? "down" : "up", stride);
  };

  for_each_item(count, [=](Index i) { tree[i] = input[i]; });
  Index stride = 1;
  for (; stride < length; stride *= 2) sweep(stride, false);
  for_each_item(segments, [=](Index which) { tree[last_of(which)] = Op::identity(); });
  after_pass("clear", stride);
  for (stride /= 2; stride >= 1; stride /= 2) sweep(stride, true);

  if (!inclusive) return;
  for_each_item(count, [=](Index i) { tree[i] = Op()(tree[i], input[i]); });
  after_pass("include", 1);
}

Launch prepare(CpuDevice& /*device*/, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return follow_blelloch(problem, buffers, [&](const AfterPass& after_pass) {
      scan<Op>(buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(), problem.count,
               problem.segment(), problem.inclusive, after_pass);
    });
  });
}

}  // namespace

Kernel cpu_scan_blelloch() { return with_last_pass(prepare, blelloch_info()); }

}  // namespace gx::primitives
