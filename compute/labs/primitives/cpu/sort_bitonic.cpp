// Bitonic sort: a fixed network of comparisons, whatever the keys. Sorted runs double in length. To
// merge two, compare them mirrored, which leaves all the smaller keys in the first half; then clean
// up each half with strides that halve. That is log²(n)/2 passes of n/2 comparisons.
#include <bit>

#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/descriptions.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

template <class Bits>
void compare_pairs(Bits* keys, std::uint32_t* origins, Index count, Index segment, Index stride, bool mirror,
                   KeyOrder<Bits> order) {
  const auto pairs = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(segment)) / 2);
  for_each_item(divide_up(count, segment) * pairs, [=](Index i) {
    const Index which = segment < count ? i / pairs : 0;  // of the segments; dividing is slow
    const Index pair = i - which * pairs;
    const Index place = 2 * pair - (pair & (stride - 1));  // take `stride` places, then skip as many
    const Index low = which * segment + place;
    const Index high = which * segment + (mirror ? place ^ (2 * stride - 1) : place + stride);
    // The smaller key always goes low, so a partner past the end acts as infinity and can be skipped.
    if (high >= std::min((which + 1) * segment, count)) return;

    const Bits low_rank = order(keys[low]);
    const Bits high_rank = order(keys[high]);
    if (low_rank < high_rank || (low_rank == high_rank && origins[low] < origins[high])) return;
    std::swap(keys[low], keys[high]);
    std::swap(origins[low], origins[high]);
  });
}

template <class Bits>
void sort(const Bits* input, Bits* keys, std::uint32_t* origins, Index count, Index segment,
          const AfterPass& after_pass, KeyOrder<Bits> order) {
  // A network is not stable by itself, so each key carries its origin, which breaks ties.
  for_each_item(count, [=](Index i) {
    keys[i] = input[i];
    origins[i] = i;
  });
  for (Index run = 1; run < std::min(segment, count); run *= 2) {
    for (Index stride = run; stride >= 1; stride /= 2) {
      const bool mirror = stride == run;
      compare_pairs(keys, origins, count, segment, stride, mirror, order);
      after_pass(mirror ? "mirror" : "clean up", stride);
    }
  }
}

Launch prepare(CpuDevice& /*device*/, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) {
    return follow_bitonic(problem, buffers, [&, order](const Buffer& origins, const AfterPass& after_pass) {
      sort(buffers[SortProblem::input].as<Bits>(), buffers[SortProblem::output].as<Bits>(),
           origins.as<std::uint32_t>(), problem.count, problem.segment(), after_pass, order);
    });
  });
}

}  // namespace

Kernel cpu_sort_bitonic() { return with_last_pass(prepare, bitonic_info()); }

}  // namespace gx::primitives
