#pragma once

#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {

/// A piece of the input that one core takes, small enough for its cache.
constexpr Index cpu_chunk = 8192;
/// One core sums or scans this many in the time that waking the others can take. If one of those has to wait
/// for a busy core, the wait is a hundred times that.
constexpr Index quick_alone = 1 << 17;
constexpr Index fold_lanes = 32;

/// The pieces that the cores share: chunks at device scope, and otherwise the problem's own segments.
inline Index piece_length(const ArrayProblem& problem) {
  return problem.scope == Scope::device ? cpu_chunk : problem.segment();
}

/// Combines input[begin, end). Separate running totals become SIMD lanes; a single one would wait on itself.
template <class Op>
GX_VECTOR_CLONES typename Op::Partial fold(const typename Op::Value* input, Index begin, Index end) {
  const Op combine;
  std::array<typename Op::Partial, fold_lanes> lanes{};
  lanes.fill(Op::identity());
  Index i = begin;
  for (; i + fold_lanes <= end; i += fold_lanes) {
    for (Index lane = 0; lane < fold_lanes; ++lane)
      lanes[lane] = combine(lanes[lane], Op::lift(input[i + lane], i + lane));
  }
  auto total = Op::identity();
  for (const auto& lane : lanes) total = combine(total, lane);
  for (; i < end; ++i) total = combine(total, Op::lift(input[i], i));
  return total;
}

/// Calls work(begin, end) for each piece, on all cores if there are over `most_alone` elements.
template <class Work>
void for_each_piece(Index count, Index length, const Work& work, Index most_alone = cpu_chunk) {
#pragma omp parallel for if (count > most_alone)
  for (Index begin = 0; begin < count; begin += length) work(begin, std::min(count, begin + length));
}

/// Calls work(item) for each of a pass's work-items, on all cores if they are many.
template <class Work>
void for_each_item(Index items, const Work& work) {
#pragma omp parallel for if (items > quick_alone / 2)
  for (Index item = 0; item < items; ++item) work(item);
}

}  // namespace gx::primitives
