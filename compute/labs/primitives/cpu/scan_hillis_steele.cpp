// Hillis and Steele's scan: in each pass, every element takes in the one that lies a stride before
// it, and the stride doubles. That is only log2(n) passes, but n·log2(n) operations in all.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

template <class Op, class T>
void scan(const T* input, T* output, T* spare, Index count, Index segment, bool inclusive,
          const AfterPass& after_pass) {
  const Index length = std::min(segment, count);
  const auto earlier = [=](const T* values, Index i, Index stride) {
    const Index place = segment < count ? i % segment : i;  // dividing is slow
    return place >= stride ? values[i - stride] : Op::identity();
  };

  // A pass must not overwrite what it reads. Two arrays take turns, so that the last writes the output.
  int passes = inclusive ? 0 : 1;
  for (Index stride = 1; stride < length; stride *= 2) ++passes;
  const T* from = input;
  T* to = passes % 2 == 1 ? output : spare;

  for (Index stride = 1; stride < length; stride *= 2) {
    for_each_item(count, [=](Index i) { to[i] = Op()(earlier(from, i, stride), from[i]); });
    after_pass("take in", stride);
    from = to;
    to = to == output ? spare : output;
  }

  // An inclusive scan, moved one place along, is an exclusive one.
  if (inclusive && length > 1) return;
  const Index distance = inclusive ? 0 : 1;  // a lone element only has to be copied
  for_each_item(count, [=](Index i) { output[i] = earlier(from, i, distance); });
  after_pass("shift", distance);
}

Launch prepare(CpuDevice& /*device*/, const ScanProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return follow_hillis_steele(problem, buffers, [&](const Buffer& spare, const AfterPass& after_pass) {
      scan<Op>(buffers[ScanProblem::input].as<T>(), buffers[ScanProblem::output].as<T>(), spare.as<T>(),
               problem.count, problem.segment(), problem.inclusive, after_pass);
    });
  });
}

}  // namespace

Kernel cpu_scan_hillis_steele() { return with_last_pass(prepare, hillis_steele_info()); }

}  // namespace gx::primitives
