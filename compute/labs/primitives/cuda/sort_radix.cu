// A radix sort never compares keys. Each pass deals them into 256 piles by one byte, keeping their order
// within a pile. This is the "onesweep" form (Adinets and Merrill, 2022): a pass reads and writes each key
// once, because a tile learns where its share of each pile begins by looking back at earlier tiles.
// radix_histogram.cuh measures the piles, and radix_pass.cuh is a pass. Each launch starts beside the one
// ahead.
#include "compute/labs/primitives/cuda/clear.cuh"
#include "compute/labs/primitives/cuda/radix_pass.cuh"
#include "compute/labs/primitives/last_pass.h"

namespace gx::primitives {
namespace {

/// A launch takes no more keys than a status can count.
constexpr Index most_tiles = 1 << 15;

template <class Tile, class Bits>
Launch prepare_passes(CudaDevice& device, Index count, KeyOrder<Bits> order, Buffers& buffers) {
  constexpr int passes = sizeof(Bits);
  constexpr Index portion = most_tiles * Tile::length;
  const Index portions = divide_up(count, portion);
  const int status_rows = std::min(divide_up(count, Tile::length), most_tiles);
  const PingPong sides(buffers);
  // One launch zeroes the piles, the first statuses, and a count of taken tiles for each launch.
  const Index pile_words = (portions + 1) * passes * radix;
  const Buffer& zeroed =
      buffers.scratch((pile_words + status_rows * radix + portions * passes) * sizeof(unsigned));
  unsigned* piles = zeroed.as<unsigned>();
  unsigned* first_statuses = piles + pile_words;
  unsigned* second_statuses = buffers.scratch(status_rows * radix * sizeof(unsigned)).as<unsigned>();
  const auto deal = order.is_float ? deal_tiles<Tile, true, Bits> : deal_tiles<Tile, false, Bits>;
  const unsigned counting_blocks =
      std::min<unsigned>(2 * device.info().compute_units, blocks_for(count, 8 * histogram_threads));

  return {[=, &device, &zeroed](Steps&) {
    clear_ahead(device, zeroed);
    launch_grid(device, count_digits<Bits>, Grid(counting_blocks, histogram_threads).starting_early(),
                sides.from(0).keys->as<Bits>(), count, order, piles);
    launch_grid(device, start_piles, Grid(passes, radix).starting_early(), piles);
    unsigned* statuses[]{first_statuses, second_statuses};
    unsigned* taken = first_statuses + status_rows * radix;
    for (int pass = 0; pass < passes; ++pass) {
      const PingPong::Side from = sides.from(pass);
      const PingPong::Side to = sides.to(pass);
      for (Index begin = 0; begin < count; begin += portion) {
        unsigned* starts = piles + (begin / portion * passes + pass) * radix;
        const int length = std::min(portion, count - begin);
        launch_grid(
            device, deal,
            Grid(blocks_for(length, Tile::length), Tile::threads)
                .with_shared_bytes(sizeof(Tile))
                .starting_early(),
            {from.keys->as<Bits>() + begin, from.values->as<uint32_t>() + (Tile::has_values ? begin : 0),
             to.keys->as<Bits>(), to.values->as<uint32_t>(), length, order.flip, 8 * pass, starts,
             starts + passes * radix, taken++, statuses[0], statuses[1], status_rows});
        std::swap(statuses[0], statuses[1]);
      }
    }
  }};
}

/// The longer a tile is, the longer the runs that it writes. But a short array needs short tiles to have work
/// for every multiprocessor, and an older GPU has no room for long ones.
template <bool pairs, class Bits>
Launch choose_tile(CudaDevice& device, Index count, KeyOrder<Bits> order, Buffers& buffers) {
  using Short = RadixTile<Bits, pairs, 256, 8, 4, 16>;
  using Long = std::conditional_t<pairs, RadixTile<Bits, pairs, 384, sizeof(Bits) == 4 ? 24 : 16, 2, 2>,
                                  RadixTile<Bits, pairs, 256, sizeof(Bits) == 4 ? 48 : 24, 3, 4>>;
  const bool is_short =
      count <= Index{2} * Short::length * device.info().compute_units || sizeof(Long) > most_shared_bytes();
  return (is_short ? prepare_passes<Short, Bits> : prepare_passes<Long, Bits>)(device, count, order, buffers);
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) {
    return (problem.pairs ? choose_tile<true, Bits> : choose_tile<false, Bits>)(device, problem.count, order,
                                                                                buffers);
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
