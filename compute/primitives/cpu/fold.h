#pragma once

#include "compute/backends/cpu/cpu_device.h"
#include "compute/primitives/operators.h"

namespace gx::primitives {

/// A piece of the input that one core takes, small enough for its cache.
constexpr Index cpu_chunk = 8192;
constexpr Index fold_lanes = 32;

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

/// Each chunk's total, on all cores.
template <class Op>
void fold_chunks(const typename Op::Value* input, Index count, typename Op::Partial* totals) {
#pragma omp parallel for if (count > cpu_chunk)
  for (Index begin = 0; begin < count; begin += cpu_chunk) {
    totals[begin / cpu_chunk] = fold<Op>(input, begin, std::min(count, begin + cpu_chunk));
  }
}

}  // namespace gx::primitives
