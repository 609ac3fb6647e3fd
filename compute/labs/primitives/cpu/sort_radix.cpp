// A radix sort never compares keys. It deals them into 256 piles by their lowest byte, keeping their
// order within a pile, then again by the next byte, and so on. Counting first tells each core where
// its share of each pile begins.
#include "compute/labs/primitives/cpu/loops.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr Index pieces = 64;
using Piles = std::array<Index, 256>;

template <class Bits>
void radix_pass(const SortProblem& problem, KeyOrder<Bits> order, int shift, PingPong::Side from,
                PingPong::Side to, Piles* places) {
  const Index length = std::max(cpu_chunk, divide_up(problem.count, pieces));
  const Bits* keys = from.keys->as<Bits>();
  const auto digit = [=](Index i) { return order(keys[i]) >> shift & 255; };

  for_each_piece(problem.count, length, [&](Index begin, Index end) {
    Piles counts{};
    for (Index i = begin; i < end; ++i) ++counts[digit(i)];
    places[begin / length] = counts;
  });

  Index place = 0;
  for (std::size_t pile = 0; pile < Piles().size(); ++pile) {
    for (Index piece = 0; piece * length < problem.count; ++piece) {
      const Index count = std::exchange(places[piece][pile], place);
      place += count;
    }
  }

  for_each_piece(problem.count, length, [&](Index begin, Index end) {
    Piles next = places[begin / length];
    for (Index i = begin; i < end; ++i) {
      const Index target = next[digit(i)]++;
      to.keys->as<Bits>()[target] = keys[i];
      if (problem.pairs) to.values->as<std::uint32_t>()[target] = from.values->as<std::uint32_t>()[i];
    }
  });
}

Launch prepare(CpuDevice& /*device*/, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) -> Launch {
    const PingPong sides(buffers);
    auto* places = buffers.scratch(pieces * sizeof(Piles)).template as<Piles>();
    return {[=, &problem](Steps& steps) {
      for (int pass = 0; pass < size_of(problem.type); ++pass) {
        radix_pass(problem, order, 8 * pass, sides.from(pass), sides.to(pass), places);
        steps.checkpoint();
      }
    }};
  });
}

}  // namespace

Kernel cpu_sort_radix() {
  return with_last_pass(prepare,
                        {.experiment = "sort",
                         .name = "radix",
                         .idea = "Count each byte's values, then deal the keys out by it, lowest byte first.",
                         .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
