// A radix sort never compares keys. Each pass deals them into 256 piles by one byte, keeping their order
// within a pile. This is the "onesweep" form (Adinets and Merrill, 2022): a pass reads and writes each key
// once, because a tile learns where its share of each pile begins by looking back at earlier tiles.
#include "compute/labs/primitives/cuda/radix_histogram.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

constexpr int threads = radix;  // so that each digit has a thread
constexpr int warps = threads / warp_size;

/// A tile's count of one digit: two bits of stage, and thirty of count.
constexpr unsigned own_count = 1U << 30;
constexpr unsigned running_count = 1U << 31;
/// So a launch takes no more keys than those thirty bits can count.
constexpr Index most_tiles = 1 << 16;

/// The longer a tile is, the longer the runs that it writes. Registers and shared memory set the limit.
template <class Bits, bool pairs>
constexpr int items = sizeof(Bits) == 8 ? 16 : (pairs ? 24 : 32);

template <class Bits>
struct RadixPass {
  const Bits* keys;
  const uint32_t* values;
  Bits* dealt_keys;
  uint32_t* dealt_values;
  Index count;
  Bits flip;
  int shift;
  /// Where this launch's piles begin, and where it leaves those of the next.
  const PileOffset* pile_starts;
  PileOffset* next_pile_starts;
  /// By tile and digit, and zeroed before the launch. Volatile, so that each access goes to the L2 cache.
  volatile unsigned* statuses;
};

/// The lanes whose digit equals this one's, from a vote on each bit. In PTX, since the compiler spends more
/// on it.
__device__ unsigned lanes_with(unsigned digit) {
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
__device__ unsigned take_place(unsigned* next_places, unsigned digit) {
  const unsigned peers = lanes_with(digit);
  const int leader = 31 - __clz(peers);
  const unsigned earlier_peers = __popc(peers & ((1U << lane_id()) - 1));
  unsigned first = 0;
  if (lane_id() == leader) first = atomicAdd(&next_places[digit], earlier_peers + 1);
  return __shfl_sync(all_lanes, first, leader) + earlier_peers;
}

/// How many keys of this thread's digit the earlier tiles have. It reads several tiles at once, to overlap
/// the waits.
__device__ unsigned look_back(const volatile unsigned* statuses) {
  constexpr int window = 4;
  unsigned sum = 0;
  for (int tile = static_cast<int>(blockIdx.x) - 1;; tile -= window) {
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
__device__ Scanned<unsigned> place_warps(unsigned (&counts)[warps][radix], volatile unsigned* status) {
  unsigned total = 0;
  for (int warp = 0; warp < warps; ++warp) total += counts[warp][threadIdx.x];
  *status = own_count | total;
  const unsigned first = block_sum_before(total);
  unsigned place = first;
  for (int warp = 0; warp < warps; ++warp) {
    const unsigned count = counts[warp][threadIdx.x];
    counts[warp][threadIdx.x] = place;
    place += count;
  }
  return {first, total};
}

template <class Bits, bool is_float, bool pairs>
__global__ __launch_bounds__(threads, pairs ? 3 : 4) void deal_tiles(RadixPass<Bits> pass) {
  constexpr int count = items<Bits, pairs>;
  __shared__ Bits sorted[threads * count];
  __shared__ unsigned places[warps][radix];
  __shared__ uint32_t tile_to_output[radix];
  const auto digit_of = [&](Bits key) -> unsigned {
    return sort_key(key, pass.flip, is_float) >> pass.shift & 255;
  };
  const Index tile_start = Index{blockIdx.x} * threads * count;
  const int valid = min(pass.count - tile_start, Index{threads * count});

  // Load. A warp's share is contiguous, so the order of warps, items and lanes is the keys' order.
  // Padding is the last possible key, which stays behind all the real ones.
  const auto origin = [](int i) { return (warp_id() * count + i) * warp_size + lane_id(); };
  const Bits padding = is_float && ~pass.flip > pass.flip ? ~Bits{0} : ~pass.flip;
  Bits keys[count];
#pragma unroll
  for (int i = 0; i < count; ++i) keys[i] = origin(i) < valid ? pass.keys[tile_start + origin(i)] : padding;

  // Count first, so that later tiles have this one's counts while it is still ranking.
  for (int digit = lane_id(); digit < radix; digit += warp_size) places[warp_id()][digit] = 0;
  __syncwarp();
#pragma unroll
  for (const Bits key : keys) atomicAdd(&places[warp_id()][digit_of(key)], 1);
  __syncthreads();
  volatile unsigned* status = pass.statuses + blockIdx.x * radix + threadIdx.x;
  const Scanned<unsigned> digit = place_warps(places, status);
  __syncthreads();

  // Sort the tile in shared memory. The shuffle changes nothing, but makes the compiler work the digits
  // out again. It would otherwise keep them all, and spill.
  pass.shift = from_lane(pass.shift, 0);
  unsigned ranks[count];
#pragma unroll
  for (int i = 0; i < count; ++i) {
    ranks[i] = take_place(places[warp_id()], digit_of(keys[i]));
    sorted[ranks[i]] = keys[i];
  }

  const unsigned earlier = look_back(pass.statuses);
  *status = running_count | (earlier + digit.total);
  const PileOffset pile_place = pass.pile_starts[threadIdx.x] + earlier;
  tile_to_output[threadIdx.x] = pile_place - digit.before;
  if (blockIdx.x == gridDim.x - 1) pass.next_pile_starts[threadIdx.x] = pile_place + digit.total;
  __syncthreads();

  // Write. Neighbouring threads mostly have neighbouring targets.
  const auto place = [](int i) -> int { return i * threads + threadIdx.x; };
  uint32_t targets[count];
#pragma unroll
  for (int i = 0; i < count; ++i) {
    targets[i] = tile_to_output[digit_of(sorted[place(i)])] + place(i);
    if (place(i) < valid) pass.dealt_keys[targets[i]] = sorted[place(i)];
  }
  if (!pairs) return;

  // The values take the same route, through the same shared memory.
  __syncthreads();
#pragma unroll
  for (int i = 0; i < count; ++i)
    sorted[ranks[i]] = origin(i) < valid ? __ldg(pass.values + tile_start + origin(i)) : 0;
  __syncthreads();
#pragma unroll
  for (int i = 0; i < count; ++i) {
    if (place(i) < valid) pass.dealt_values[targets[i]] = sorted[place(i)];
  }
}

template <class Bits, bool pairs>
Launch prepare_passes(CudaDevice& device, Index count, KeyOrder<Bits> order, Buffers& buffers) {
  constexpr int passes = sizeof(Bits);
  constexpr Index tile = threads * items<Bits, pairs>;
  constexpr Index portion = most_tiles * tile;
  const PingPong sides(buffers);
  const Buffer& piles =
      buffers.scratch((divide_up(count, portion) + 1) * passes * radix * sizeof(PileOffset));
  const Buffer& statuses =
      buffers.scratch(std::min(divide_up(count, tile), most_tiles) * radix * sizeof(unsigned));
  const auto deal = order.is_float ? deal_tiles<Bits, true, pairs> : deal_tiles<Bits, false, pairs>;
  const unsigned counting_blocks =
      std::min<unsigned>(2 * device.info().compute_units, blocks_for(count, 16 * histogram_threads));

  return {[=, &device, &piles, &statuses](Steps&) {
    device.fill(piles, 0);
    count_digits<<<counting_blocks, histogram_threads, 0, device.stream()>>>(
        sides.from(0).keys->as<Bits>(), count, order, piles.as<PileOffset>());
    start_piles<<<passes, radix, 0, device.stream()>>>(piles.as<PileOffset>());
    for (int pass = 0; pass < passes; ++pass) {
      const PingPong::Side from = sides.from(pass);
      const PingPong::Side to = sides.to(pass);
      for (Index begin = 0; begin < count; begin += portion) {
        PileOffset* starts = piles.as<PileOffset>() + (begin / portion * passes + pass) * radix;
        const Index length = std::min(portion, count - begin);
        device.fill(statuses, 0);
        deal<<<divide_up(length, tile), threads, 0, device.stream()>>>(
            {from.keys->as<Bits>() + begin, from.values->as<uint32_t>() + (pairs ? begin : 0),
             to.keys->as<Bits>(), to.values->as<uint32_t>(), length, order.flip, 8 * pass, starts,
             starts + passes * radix, statuses.as<unsigned>()});
      }
    }
  }};
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) {
    return (problem.pairs ? prepare_passes<Bits, true> : prepare_passes<Bits, false>)(device, problem.count,
                                                                                      order, buffers);
  });
}

}  // namespace

Kernel cuda_sort_radix() {
  return with_last_pass(prepare,
                        {.experiment = "sort",
                         .name = "radix",
                         .idea = "Deal the keys out by each byte in turn, in one sweep each, with look-back.",
                         .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
