// Blocks that stay on for tile after tile of C, and work in pairs that fetch half of B each for both. One
// thread fills the ring (box_ring.cuh), two groups multiply, and the copy engine takes their results away.
#pragma once

#include "compute/backends/cuda/launch.cuh"
#include "compute/labs/gemm/cuda/box_ring.cuh"
#include "compute/labs/gemm/cuda/fragment.cuh"

namespace gx::gemm::persistent_blocks {

constexpr int tile_rows = wgmma_tiling.rows.per_block();
constexpr int multipliers = wgmma_tiling.threads();

/// A warp's 16 rows of C leave in pieces of this shape.
using ResultBox = float[16][32];
/// More than there are stages.
constexpr int corner_count = 16;

template <int columns>
struct Shared {
  using Ring = BoxRing<tile_rows, columns>;
  using Results = ResultBox[multipliers / 32][2];
  static constexpr int before_ring = sizeof(Results) + alignof(Ring);
  static constexpr int stages =
      (hopper_shared_bytes - before_ring - Ring::bytes(0)) / sizeof(typename Ring::Stage);
  static constexpr int bytes = before_ring + Ring::bytes(stages);

  Results results;
  /// The fetching thread leaves each tile's corner here, so that the others need not stop to work it out.
  Corner corners[corner_count];
  Ring ring;
};

struct Plan {
  BoxSources sources;

  /// The blocks of a cluster, whose tiles lie one below the other.
  int sharers;
  /// How many clusters' tiles cover C.
  int down;
  int across;
  /// Of k, for each tile.
  int steps;
  /// The copy engine cannot write unaligned rows.
  bool stores_boxes;
  CUtensorMap c;
};

/// Calls work(tile, count) for each of this block's tiles, where `count` numbers its own.
__device__ __forceinline__ void for_each_tile(const Plan& plan, const auto& work) {
  const int shift = plan.sharers == 2 ? 1 : 0;
  unsigned count = 0;
  for (int tile = blockIdx.x >> shift; tile < plan.down * plan.across; tile += gridDim.x >> shift)
    work(tile, count++);
}

/// Tiles are dealt out in bands of a few rows, so that the blocks at work want the same parts of A and B, and
/// find them in the L2 cache.
template <int columns>
__device__ __forceinline__ void fetch(Shared<columns>& shared, Turn turn, const Plan& plan) {
  const int band = 16 / plan.sharers;
  for_each_tile(plan, [&](int tile, unsigned count) {
    const int top = tile / (band * plan.across) * band;
    const int height = min(band, plan.down - top);
    const int place = tile - top * plan.across;
    const int row_of_tiles = (top + place % height) * plan.sharers + blockIdx.x % plan.sharers;
    const Corner corner{row_of_tiles * tile_rows, place / height * columns, 0};
    shared.corners[count % corner_count] = corner;
    shared.ring.fetch(turn, plan.sources, corner, plan.steps);
  });
  shared.ring.drain(turn);
}

/// A warp's results leave through shared memory, in pieces of 32 columns. All blocks end their tiles at
/// once, and the cache cannot take so much at once. So the last pieces wait in spare registers, and leave
/// during the next tile.
template <int most_held>
struct Outbox {
  __device__ __forceinline__ void send(const Plan& plan, const float* values) {
    const auto in_box = Fragment::in_tile(-static_cast<int>(threadIdx.x / 32 * 16), 0);
    // Odd rows write their halves in the other order, which keeps them off the even rows' banks.
    const bool is_odd = in_box.top % 2 != 0;
    ResultBox& box = boxes[sent++ % 2];
    wait_for_stores<1>();
#pragma unroll
    for (int i = 0; i < 16; i += 2) {
      const float* usual = values + i;
      const float* other = values + (i ^ 8);
      const int swizzled_column = in_box.column(i) ^ in_box.top * 4 ^ (is_odd ? 16 : 0);
      reinterpret_cast<float2&>(box[in_box.row(i)][swizzled_column]) = {is_odd ? other[0] : usual[0],
                                                                        is_odd ? other[1] : usual[1]};
    }
    store_box(plan.c, corner, box);
    corner.x += 32;
  }

  /// Those that are still held, and come before the piece `end`.
  __device__ __forceinline__ void send_held(const Plan& plan, int end = most_held) {
    if (next_held >= min(end, most_held)) return;
#pragma unroll
    for (int piece = 0; piece < most_held; ++piece) {
      if (piece == next_held && piece < end) send(plan, held + 16 * piece), ++next_held;
    }
  }

  template <int count>
  __device__ __forceinline__ void take(const Plan& plan, int2 first, const float (&values)[count]) {
    constexpr int at_once = count - 16 * most_held;
#pragma unroll
    for (int i = at_once; i < count; ++i) held[i - at_once] = values[i];
    if (!plan.stores_boxes) return;
    corner = first;
    next_held = 0;
#pragma unroll
    for (int i = 0; i < at_once; i += 16) send(plan, values + i);
  }

  ResultBox (&boxes)[2];
  unsigned sent = 0;
  /// Of the next piece.
  int2 corner{};
  int next_held = most_held;
  float held[std::max(1, 16 * most_held)] = {};
};

template <int columns, class Method>
__device__ __forceinline__ void multiply(Shared<columns>& shared, Turn turn, const Plan& plan,
                                         const Method& method) {
  const int warp = uniform(threadIdx.x / 32);
  float sums[columns / 2] = {};
  Outbox<std::min(Method::most_held, columns / 32 - 2)> outbox{shared.results[warp]};
  for_each_tile(plan, [&](int, unsigned count) {
    // A held piece leaves every few steps, so that all are gone before the tile ends.
    method.multiply(shared.ring, turn, plan, sums,
                    [&](int step) { outbox.send_held(plan, plan.steps < 20 ? step / 2 : step / 4); });
    outbox.send_held(plan);
    const Corner corner = shared.corners[count % corner_count];
    const auto fragment = Fragment::in_tile(corner.row, corner.column);
    method.finish(fragment, sums);
    if (!plan.stores_boxes) fragment.store(method.product.c, sums);
    outbox.take(plan, {uniform(corner.column), uniform(corner.row) + 16 * warp}, sums);
  });
  outbox.send_held(plan);
  wait_for_stores<0>();
}

/// A Method has the `product`. Its `multiply` turns a tile's stages into sums, and its `finish` turns those
/// into the new values of C. It has spare registers for `most_held` pieces of those.
template <int columns, class Method>
__global__ __launch_bounds__(multipliers + warp_group,
                             1) void multiply_tiles(const __grid_constant__ Plan plan,
                                                    const __grid_constant__ Method method) {
  auto& shared = pinned(shared_memory<Shared<columns>>());
  Turn turn{shared.stages, plan.sharers};
  shared.ring.start(plan.sources, turn);
  if (threadIdx.x == 3 * warp_size && plan.stores_boxes) prefetch_map(plan.c);
  __syncthreads();
  if (plan.sharers > 1) arrive_in_cluster(), wait_for_cluster();
  wait_for_last_kernel();

  // The fetching group gives up its registers to the other two.
  if (uniform(threadIdx.x) >= multipliers) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (uniform(threadIdx.x) == multipliers && is_elected()) fetch(shared, turn, plan);
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    multiply(shared, turn, plan, method);
  }
}

struct Shape {
  int columns;
  int sharers;
};

/// Wide tiles and pairs fetch least, but the last round of tiles should not leave much of the GPU idle.
inline Shape choose_shape(const Matrix& c, std::initializer_list<int> widths, int units) {
  const auto cost = [&](Shape shape) {
    const Index tiles = divide_up(c.rows, shape.sharers * tile_rows) * divide_up(c.columns, shape.columns);
    return divide_up(tiles, units / shape.sharers) * (shape.columns + 32) * (shape.sharers == 1 ? 1.001 : 1);
  };
  std::vector<Shape> shapes;
  for (const int width : widths) shapes.insert(shapes.end(), {{width, 2}, {width, 1}});
  return std::ranges::min(shapes, {}, cost);
}

/// With tiles of the best of these widths, over `depth` 16-bit values of k.
template <int... widths, class Method>
void launch(CudaDevice& device, const BoxSources& sources, Index depth, const Method& method,
            bool starts_early) {
  const MatrixAt<float>& c = method.product.c;
  const int units = device.info().compute_units;
  const Shape shape = choose_shape(c, {widths...}, units);
  Plan plan{sources, shape.sharers};
  plan.down = divide_up(c.rows, shape.sharers * tile_rows);
  plan.across = divide_up(c.columns, shape.columns);
  plan.steps = divide_up(depth, box_side);
  plan.stores_boxes = c.ld % 4 == 0 && c.columns % 4 == 0;
  if (plan.stores_boxes) plan.c = tensor_map(c, 16);
  const int clusters = std::min(plan.down * plan.across, units / shape.sharers);
  Grid grid(clusters * shape.sharers, multipliers + warp_group);
  grid.in_clusters_of(shape.sharers).starting_early(starts_early);
  const auto launch_if_chosen = [&](int width, auto kernel, int shared_bytes) {
    if (width == shape.columns)
      launch_grid(device, kernel, grid.with_shared_bytes(shared_bytes), plan, method);
  };
  (launch_if_chosen(widths, multiply_tiles<widths, Method>, Shared<widths>::bytes), ...);
}

}  // namespace gx::gemm::persistent_blocks
