// How a tile learns what comes before it, within one launch.
#pragma once

#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/primitives/cuda/warp.cuh"

namespace gx::primitives {

/// What a tile has published. Each word holds the stage and 32 bits of the value, so that a reader
/// never sees one without the other and needs no fence.
///
/// Each status has a 32-byte sector of the L2 cache to itself. Packed tightly, every tile's store
/// would fight with all the loads that are polling its neighbours.
template <class T>
struct alignas(32) TileStatus {
  enum Stage : unsigned { empty, own_total, running_total };
  static constexpr int word_count = sizeof(T) / 4;

  __device__ void publish(Stage stage, T value) {
    unsigned parts[word_count];
    memcpy(parts, &value, sizeof(T));
    for (int i = 0; i < word_count; ++i) words[i] = std::uint64_t{stage} << 32 | parts[i];
  }

  /// A value whose words are from different stages is not ready yet.
  __device__ Stage read(T& value) const {
    std::uint64_t seen[word_count];
    unsigned parts[word_count];
    for (int i = 0; i < word_count; ++i) {
      seen[i] = words[i];
      parts[i] = static_cast<unsigned>(seen[i]);
    }
    memcpy(&value, parts, sizeof(T));
    return seen[0] >> 32 == seen[word_count - 1] >> 32 ? static_cast<Stage>(seen[0] >> 32) : empty;
  }

  /// Volatile, so that each access goes to the L2 cache, where all blocks meet.
  volatile std::uint64_t words[word_count];
};

/// Decoupled look-back (Merrill and Garland, 2016). A tile publishes its own total at once. One warp then
/// reads 32 predecessors at a time, adding their totals until it meets one that knows its running total.
/// Blocks start in the order of their numbers, so a tile waits only for tiles that are already running.
template <class Op, class T = typename Op::Value>
struct LookBack {
  using Status = TileStatus<T>;
  /// The kernel ahead zeroes them. A lone tile needs none.
  Status* statuses;

  /// All of a block's threads call this, and later `before`, which gives them all the answer.
  __device__ void announce(T tile_total) const {
    if (gridDim.x == 1) return;
    wait_for_last_kernel();
    if (threadIdx.x == 0) statuses[blockIdx.x].publish(Status::own_total, tile_total);
  }

  __device__ T before(T tile_total) const {
    if (gridDim.x == 1) return Op::identity();
    __shared__ T shared_prefix;
    if (warp_id() == 0) {
      const T prefix = look_back();
      if (lane_id() == 0) {
        statuses[blockIdx.x].publish(Status::running_total, Op()(prefix, tile_total));
        shared_prefix = prefix;
      }
    }
    __syncthreads();
    return shared_prefix;
  }

  __device__ T look_back() const {
    T mine = Op::identity();
    for (int tile = static_cast<int>(blockIdx.x) - 1 - lane_id();; tile -= warp_size) {
      T value = Op::identity();
      auto stage = tile < 0 ? Status::running_total : Status::empty;
      do {
        if (stage == Status::empty) stage = statuses[tile].read(value);
      } while (__any_sync(all_lanes, stage == Status::empty));

      // Lane 0 has the nearest tile. The first running total already covers all the lanes after it.
      const unsigned complete = __ballot_sync(all_lanes, stage == Status::running_total);
      if (complete == 0 || lane_id() < __ffs(complete)) mine = Op()(mine, value);
      if (complete != 0) return warp_total<Op>(mine);
    }
  }
};

}  // namespace gx::primitives
