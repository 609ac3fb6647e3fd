// One pass of the radix sort. A block sorts a tile by one digit in shared memory, learns from the earlier
// tiles where its share of each pile begins, and writes the keys there.
#pragma once

#include "compute/labs/primitives/cuda/prefetch.cuh"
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

  /// A thread's items.
  __device__ __forceinline__ void put(const Bits (&own_keys)[items], const uint32_t (&own_values)[items],
                                      const auto& place_of) {
#pragma unroll
    for (int i = 0; i < items; ++i) {
      const unsigned place = place_of(i);
      keys[place] = own_keys[i];
      if (pairs) values[place] = own_values[i];
    }
  }

  alignas(16) Bits keys[length];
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

/// Takes the next places of a digit for the `peers` that have it, in the lanes' order. One atomic serves them
/// all.
__device__ inline unsigned take_place(unsigned* next_place, unsigned peers) {
  const int leader = 31 - __clz(peers);
  const unsigned earlier_peers = __popc(peers & ((1U << lane_id()) - 1));
  unsigned first = 0;
  if (lane_id() == leader) first = atomicAdd(next_place, earlier_peers + 1);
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

/// Once all places are taken, each warp's count stands where the next warp's keys began.
template <int warps>
__device__ void give_back_places(unsigned (&places)[warps][radix], unsigned first) {
  for (int warp = 0; threadIdx.x < radix && warp < warps; ++warp)
    first = std::exchange(places[warp][threadIdx.x], first);
  __syncthreads();
}

/// A warp's share of a tile is contiguous, so the order of warps, items and lanes is the keys' order.
template <class Tile>
__device__ int place_of_item(int item) {
  return (warp_id() * Tile::items + item) * warp_size + lane_id();
}

template <class T, int items>
__device__ void load_items(T (&own)[items], const T* tile, int first, int valid, T padding) {
#pragma unroll
  for (int i = 0; i < items; ++i)
    own[i] = first + i * warp_size < valid ? tile[first + i * warp_size] : padding;
}

/// The earlier passes left a tile in order of its lower bits, so this one must leave it in order of those and
/// its own. Keys that tie in them are told apart by later passes, or are the same. Only -0 ties with another
/// key for good, so it fails the test.
template <class Tile, bool is_float, class Bits>
__device__ bool is_in_order(const Tile& tile, const RadixPass<Bits>& pass) {
  constexpr int bits = 8 * sizeof(Bits);
  const auto seen = [&](Bits key) {
    return sort_key(key, pass.flip, is_float) & ~Bits{0} >> (bits - 8 - pass.shift);
  };
  bool is_right = true;
#pragma unroll 4
  for (int i = threadIdx.x * Vector<Bits>::length; i < Tile::length;
       i += Tile::threads * Vector<Bits>::length) {
    Bits before = i > 0 ? seen(tile.keys[i - 1]) : 0;
    const auto vector = reinterpret_cast<const Vector<Bits>&>(tile.keys[i]);
    for (const Bits key : vector.items) {
      if (seen(key) < before || (is_float && key == Bits{1} << (bits - 1))) is_right = false;
      before = seen(key);
    }
  }
  return __syncthreads_and(is_right);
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
  const Bits padding = is_float && ~pass.flip > pass.flip ? ~Bits{0} : ~pass.flip;
  load_items(keys, pass.keys + start, place_of_item<Tile>(0), valid, padding);
  prefetch_ahead<Tile::length>(pass.keys, start, pass.count);

  // Count first, so that later tiles have this one's counts while it is still ranking.
#pragma unroll
  for (int i = 0; i < Tile::items; ++i) atomicAdd(&tile.places[warp_id()][digit_of(keys[i])], 1);
  uint32_t values[Tile::items] = {};
  if (Tile::has_values) load_items(values, pass.values + start, place_of_item<Tile>(0), valid, 0U);
  __syncthreads();
  volatile unsigned* status = pass.statuses + number * radix + threadIdx.x;
  const Scanned<unsigned> digit = place_warps(tile.places, status);
  const bool has_one_digit = __syncthreads_or(digit.total == Tile::length);

  // Sort the tile in shared memory. This zero changes nothing, but makes the compiler work the digits out
  // again. It would otherwise keep them all, and spill.
  const int zero = from_lane(pass.shift, 0) - pass.shift;
  pass.flip += zero;
#pragma unroll
  for (int i = 0; is_float && i < Tile::items; ++i) keys[i] += zero;
  unsigned* places = tile.places[warp_id()];
  if (has_one_digit) {
    tile.put(keys, values, [](int i) { return place_of_item<Tile>(i); });
  } else if (Tile::has_values) {
    tile.put(keys, values,
             [&](int i) { return take_place(&places[digit_of(keys[i])], lanes_with(digit_of(keys[i]))); });
  } else {
    // An atomic for each key is far quicker than the votes. But nothing promises that it serves a warp's
    // lanes in their order, so the result is checked. Pairs cannot do this, since equal keys could change
    // places unseen. Padding stays where it is.
    const auto take_any_place = [&](int i) { return atomicAdd(&places[digit_of(keys[i])], 1); };
    if (valid >= Tile::length) {
      tile.put(keys, values, take_any_place);
    } else {
      tile.put(keys, values, [&](int i) {
        return place_of_item<Tile>(i) < valid + zero ? take_any_place(i) : place_of_item<Tile>(i);
      });
    }
    __syncthreads();
    if (!is_in_order<Tile, is_float>(tile, pass)) {
      give_back_places(tile.places, digit.before);
#pragma unroll 1
      for (int i = 0; i < Tile::items; ++i) {
        const int own = place_of_item<Tile>(i);
        const Bits key = own < valid ? pass.keys[start + own] : padding;
        const unsigned place = take_place(&places[digit_of(key)], lanes_with(digit_of(key)));
        if (own < valid) tile.keys[place] = key;
      }
    }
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
#pragma unroll(Tile::has_values ? 1 : 4)
  for (int place = threadIdx.x; place < min(valid, Tile::length); place += Tile::threads) {
    const Bits key = tile.keys[place];
    const unsigned target = tile.tile_to_output[digit_of(key)] + place;
    pass.dealt_keys[target] = key;
    if (Tile::has_values) pass.dealt_values[target] = tile.values[place];
  }
}

}  // namespace gx::primitives
