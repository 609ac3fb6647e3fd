#pragma once

#include "compute/labs/primitives/cuda/shapes.cuh"
#include "compute/labs/primitives/key_order.h"

namespace gx::primitives {

/// The segments of a sort, as CUB's block and warp pieces want them: an array of neighbours in each
/// thread. Where the arrays have more room than a segment has keys, the rest is padding.
template <class Bits>
struct SegmentKeys {
  SegmentKeys(const SortProblem& problem, const Buffers& buffers, bool descending)
      : input(buffers[SortProblem::input].as<Bits>()),
        output(buffers[SortProblem::output].as<Bits>()),
        indices(problem.pairs ? buffers[SortProblem::indices].as<uint32_t>() : nullptr),
        count(problem.count),
        segment(problem.segment()),
        order(problem.type, descending) {}

  __device__ Index end_of(Index number) const { return min(count, (number + 1) * segment); }

  template <int items>
  __device__ void load(Index number, int thread, Bits padding, Bits (&keys)[items],
                       uint32_t (&positions)[items]) const {
    for (int i = 0; i < items; ++i) {
      const Index place = number * segment + thread * items + i;
      keys[i] = place < end_of(number) ? order(input[place]) : padding;
      positions[i] = place;
    }
  }

  /// -0 and 0 share a key, so a float is fetched from its position instead of being made from its key.
  template <int items>
  __device__ void store(Index number, int thread, const Bits (&keys)[items],
                        const uint32_t (&positions)[items]) const {
    for (int i = 0; i < items; ++i) {
      const Index place = number * segment + thread * items + i;
      if (place >= end_of(number)) return;
      output[place] = order.is_float ? input[positions[i]] : keys[i] ^ order.flip;
      if (indices != nullptr) indices[place] = positions[i];
    }
  }

  const Bits* input;
  Bits* output;
  uint32_t* indices;
  Index count;
  Index segment;
  KeyOrder<Bits> order;
};

}  // namespace gx::primitives
