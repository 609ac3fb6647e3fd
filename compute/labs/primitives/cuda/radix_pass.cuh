// One pass of the radix sort. A block sorts a tile by one digit in shared memory, learns from the earlier
// tiles where its share of each pile begins, and writes the keys there.
#pragma once

#include "compute/labs/primitives/cuda/radix_histogram.cuh"

namespace gx::primitives {

/// A tile's count of one digit: two bits of stage, and thirty of count.
constexpr unsigned own_count = 1U << 30;
constexpr unsigned running_count = 1U << 31;

template <class Bits>
struct RadixPass {
  const Bits* keys;
  const uint32_t* values;
  Bits* dealt_keys;
  uint32_t* dealt_values;
  int count;
  Bits flip;
  int shift;
  /// Where this launch's piles begin, and where it leaves those of the next.
  const unsigned* pile_starts;
  unsigned* next_pile_starts;
  /// How many tiles have been taken. Blocks may start in any order, so each takes the first tile that is
  /// left. It then waits only for blocks that are already running.
  unsigned* taken;
  /// By tile and digit, and zeroed before the launch. Volatile, so that each access goes to the L2 cache.
  volatile unsigned* statuses;
  /// The next launch's, which this one zeroes.
  unsigned* next_statuses;
  int status_rows;
};

/// There are at least as many threads as digits. The compiler leaves room for `resident` blocks on a
/// multiprocessor, and a look back reads `window` tiles at once, to overlap the waits.
template <class Bits, bool pairs, int threads_, int items_, int resident_, int window_>
struct RadixTile {
  static constexpr int threads = threads_;
  static constexpr int items = items_;
  static constexpr int resident = resident_;
  static constexpr int window = window_;
  static constexpr int length = threads * items;
  static constexpr bool has_values = pairs;

  Bits keys[length];
  uint32_t values[pairs ? length : 1];
  unsigned places[threads / warp_size][radix];
  unsigned tile_to_output[radix];
  int number;
};

/// The lanes whose digit equals this one's, from a vote on each bit. In PTX, since the compiler spends more
/// on it.
__device__ inline unsigned lanes_with(unsigned digit) {
  unsigned peers = all_lanes;
#pragma unroll
  for (int bit = 0; bit < 8; ++bit) {
    unsigned agree;
    asm("{ .reg .pred set; and.b32 %0, %1, %2; setp.ne.u32 set, %0, 0; vote.ballot.sync.b32 %0, set, "
        "0xffffffff; @!set not.b32 %0, %0; }"
        : "=r"(agree)
        : "r"(digit), "r"(1 << bit));
    peers &= agree;
  }
  return peers;
}

/// Takes the next places of `digit` for the lanes that have it, in the lanes' order. One atomic serves them
/// all.
__device__ inline unsigned take_place(unsigned* next_places, unsigned digit) {
  const unsigned peers = lanes_with(digit);
  const int leader = 31 - __clz(peers);
  const unsigned earlier_peers = __popc(peers & ((1U << lane_id()) - 1));
  unsigned first = 0;
  if (lane_id() == leader) first = atomicAdd(&next_places[digit], earlier_peers + 1);
  return __shfl_sync(all_lanes, first, leader) + earlier_peers;
}

/// How many keys of this thread's digit the tiles before this one have.
template <int window>
__device__ unsigned look_back(const volatile unsigned* statuses, int own_tile) {
  unsigned sum = 0;
  for (int tile = own_tile - 1;; tile -= window) {
    const auto status_of = [&](int back) { return statuses + (tile - back) * radix + threadIdx.x; };
    unsigned seen[window];
    for (int back = 0; back < window; ++back) seen[back] = tile < back ? running_count : *status_of(back);
#pragma unroll
    for (int back = 0; back < window; ++back) {
      while (seen[back] == 0) seen[back] = *status_of(back);
      sum += seen[back] % own_count;
      if (seen[back] >= running_count) return sum;
    }
  }
}

/// Turns each warp's count of this thread's digit into the place in the tile where its keys go.
/// Publishes the tile's count, and returns it with the digit's first place.
template <int warps>
__device__ Scanned<unsigned> place_warps(unsigned (&counts)[warps][radix], volatile unsigned* status) {
  const bool has_digit = threadIdx.x < radix;
  unsigned total = 0;
  if (has_digit) {
    for (int warp = 0; warp < warps; ++warp) total += counts[warp][threadIdx.x];
    *status = own_count | total;
  }
  const unsigned first = block_sum_before(total);
  unsigned place = first;
  for (int warp = 0; has_digit && warp < warps; ++warp) {
    const unsigned count = counts[warp][threadIdx.x];
    counts[warp][threadIdx.x] = place;
    place += count;
  }
  return {first, total};
}

/// A warp's share is contiguous, so the order of warps, items and lanes is the keys' order.
template <class T, int items>
__device__ void load_share(T (&own)[items], const T* tile, int valid, T padding) {
  const int first = warp_id() * items * warp_size + lane_id();
#pragma unroll
  for (int i = 0; i < items; ++i)
    own[i] = first + i * warp_size < valid ? tile[first + i * warp_size] : padding;
}

template <class Tile, bool is_float, class Bits>
__global__ __launch_bounds__(Tile::threads, Tile::resident) void deal_tiles(RadixPass<Bits> pass) {
  Tile& tile = shared_memory<Tile>();
  const auto digit_of = [&](Bits key) -> unsigned {
    return sort_key(key, pass.flip, is_float) >> pass.shift & 255;
  };
  if (threadIdx.x == 0) tile.number = atomicAdd(pass.taken, 1);
  for (int digit = lane_id(); digit < radix; digit += warp_size) tile.places[warp_id()][digit] = 0;
  __syncthreads();
  const int number = tile.number;
  const int start = number * Tile::length;
  const int valid = pass.count - start;
  wait_for_last_kernel();
  let_next_kernel_start();

  // Load. Padding is the last possible key, which stays behind all the real ones.
  Bits keys[Tile::items];
  load_share(keys, pass.keys + start, valid, is_float && ~pass.flip > pass.flip ? ~Bits{0} : ~pass.flip);

  // Count first, so that later tiles have this one's counts while it is still ranking.
#pragma unroll
  for (const Bits key : keys) atomicAdd(&tile.places[warp_id()][digit_of(key)], 1);
  uint32_t values[Tile::items];
  if (Tile::has_values) load_share(values, pass.values + start, valid, 0U);
  __syncthreads();
  volatile unsigned* status = pass.statuses + number * radix + threadIdx.x;
  const Scanned<unsigned> digit = place_warps(tile.places, status);
  __syncthreads();

  // Sort the tile in shared memory. The shuffle changes nothing, but makes the compiler work the digits
  // out again. It would otherwise keep them all, and spill.
  pass.shift = from_lane(pass.shift, 0);
#pragma unroll
  for (int i = 0; i < Tile::items; ++i) {
    const unsigned rank = take_place(tile.places[warp_id()], digit_of(keys[i]));
    tile.keys[rank] = keys[i];
    if (Tile::has_values) tile.values[rank] = values[i];
  }

  if (threadIdx.x < radix) {
    const unsigned pile_start = pass.pile_starts[threadIdx.x];
    const unsigned earlier = look_back<Tile::window>(pass.statuses, number);
    *status = running_count | (earlier + digit.total);
    tile.tile_to_output[threadIdx.x] = pile_start + earlier - digit.before;
    if (number == gridDim.x - 1) pass.next_pile_starts[threadIdx.x] = pile_start + earlier + digit.total;
    for (int row = number; row < pass.status_rows; row += gridDim.x)
      pass.next_statuses[row * radix + threadIdx.x] = 0;
  }
  __syncthreads();

  // Write. Neighbouring threads mostly have neighbouring targets.
#pragma unroll
  for (int i = 0; i < Tile::items; ++i) {
    const int place = i * Tile::threads + threadIdx.x;
    const Bits key = tile.keys[place];
    const unsigned target = tile.tile_to_output[digit_of(key)] + place;
    if (place < valid) pass.dealt_keys[target] = key;
    if (Tile::has_values && place < valid) pass.dealt_values[target] = tile.values[place];
  }
}

}  // namespace gx::primitives
