// Hopper's tensor cores read shared memory themselves, and its copy engine fills it, so threads only give
// orders (box_ring.cuh). Blocks stay on for tile after tile, and work in pairs that fetch half of B each for
// both.
#include "compute/labs/gemm/cuda/aligned_lines.cuh"
#include "compute/labs/gemm/cuda/box_ring.cuh"
#include "compute/labs/gemm/cuda/fragment.cuh"

namespace gx::gemm {
namespace {

constexpr int tile_rows = wgmma_tiling.rows.per_block();
constexpr int multipliers = wgmma_tiling.threads();

/// A warp's 16 rows of C leave in pieces of this shape.
using ResultBox = float[16][32];
/// More than there are stages.
constexpr int corner_count = 16;

template <int columns, bool a_along_k, bool b_along_k>
struct Shared {
  using Ring = BoxRing<tile_rows, columns, a_along_k, b_along_k>;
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
  bool has_c;
  CUtensorMap c;
};

/// Calls work(tile, count) for each of this block's tiles, where `count` numbers its own.
__device__ __forceinline__ void for_each_tile(const Plan& plan, const auto& work) {
  const int halvings = plan.sharers - 1;
  unsigned count = 0;
  for (int tile = blockIdx.x >> halvings; tile < plan.down * plan.across; tile += gridDim.x >> halvings)
    work(tile, count++);
}

/// Tiles are dealt out in bands of a few rows, so that the blocks at work want the same parts of A and B, and
/// find them in the L2 cache.
template <int columns>
__device__ __forceinline__ void fetch(auto& shared, Turn turn, const Plan& plan) {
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

/// Through shared memory, so that the warp can start on its next tile while the last pieces leave.
template <int count>
__device__ __forceinline__ void store_in_boxes(ResultBox (&boxes)[2], const CUtensorMap& map, int2 corner,
                                               const float (&values)[count]) {
  const Fragment in_box(-static_cast<int>(threadIdx.x / 32 * 16), 0);
  // Odd rows write their halves in the other order, which keeps them off the even rows' banks.
  const bool is_odd = in_box.top % 2 != 0;
#pragma unroll
  for (int piece = 0; piece < count / 16; ++piece) {
    wait_for_stores<1>();
#pragma unroll
    for (int i = 0; i < 16; i += 2) {
      const float* usual = values + 16 * piece + i;
      const float* other = values + 16 * piece + (i ^ 8);
      const int swizzled_column = in_box.column(i) ^ in_box.top * 4 ^ (is_odd ? 16 : 0);
      reinterpret_cast<float2&>(boxes[piece % 2][in_box.row(i)][swizzled_column]) = {
          is_odd ? other[0] : usual[0], is_odd ? other[1] : usual[1]};
    }
    store_box(map, {corner.x + 32 * piece, corner.y}, boxes[piece % 2]);
  }
}

template <int columns>
__device__ __forceinline__ void multiply(auto& shared, Turn turn, const Plan& plan,
                                         const Product<BFloat16>& product) {
  const int warp = uniform(threadIdx.x / 32);
  float sums[columns / 2] = {};
  for_each_tile(plan, [&](int, unsigned count) {
    shared.ring.multiply(turn, sums, plan.steps);
    const Corner corner = shared.corners[count % corner_count];
    const Fragment fragment(corner.row, corner.column);
    fragment.scale(product, sums);
    if (!plan.has_c) return fragment.store(product.c, sums);
    store_in_boxes(shared.results[warp], plan.c, {uniform(corner.column), uniform(corner.row) + 16 * warp},
                   sums);
  });
  wait_for_stores<0>();
}

template <int columns, bool a_along_k, bool b_along_k>
__global__ __launch_bounds__(multipliers + warp_group,
                             1) void wgmma_gemm(const __grid_constant__ Plan plan,
                                                const __grid_constant__ Product<BFloat16> product) {
  auto& shared = shared_memory<Shared<columns, a_along_k, b_along_k>>();
  Turn turn{shared.stages, plan.sharers};
  shared.ring.start(plan.sources, turn);
  if (threadIdx.x == 32 && plan.has_c) prefetch_map(plan.c);
  __syncthreads();
  if (plan.sharers > 1) arrive_in_cluster(), wait_for_cluster();
  wait_for_last_kernel();

  // The fetching group gives up its registers to the other two.
  if (uniform(threadIdx.x) >= multipliers) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (threadIdx.x == multipliers) fetch<columns>(shared, turn, plan);
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    multiply<columns>(shared, turn, plan, product);
  }
}

struct Shape {
  int columns;
  int sharers;
};

/// Wide tiles and pairs fetch least, but the last round of tiles should not leave much of the GPU idle.
Shape choose_shape(const Matrix& c, int units) {
  const auto cost = [&](Shape shape) {
    const Index tiles = divide_up(c.rows, shape.sharers * tile_rows) * divide_up(c.columns, shape.columns);
    return divide_up(tiles, units / shape.sharers) * (shape.columns + 32) * (shape.sharers == 1 ? 1.001 : 1);
  };
  const Shape shapes[]{{256, 2}, {256, 1}, {192, 2}, {192, 1}, {128, 2}, {128, 1}};
  return std::ranges::min(shapes, {}, cost);
}

template <int columns>
void launch_tiles(CudaDevice& device, const Product<BFloat16>& product, int sharers, bool follows_a_copy) {
  Plan plan{BoxSources(product), sharers};
  plan.down = divide_up(product.c.rows, sharers * tile_rows);
  plan.across = divide_up(product.c.columns, columns);
  plan.steps = divide_up(product.a.columns, box_side);
  plan.has_c = product.c.ld % 4 == 0 && product.c.columns % 4 == 0;
  if (plan.has_c) plan.c = tensor_map(product.c, 16);
  const int clusters = std::min(plan.down * plan.across, device.info().compute_units / sharers);
  visit_layouts(product, [&]<bool a, bool b>(std::bool_constant<a>, std::bool_constant<b>) {
    launch_grid(device, wgmma_gemm<columns, a, b>,
                Grid(clusters * sharers, multipliers + warp_group)
                    .with_shared_bytes(Shared<columns, a, b>::bytes)
                    .in_clusters_of(sharers)
                    .starting_early(follows_a_copy),
                plan, product);
  });
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const AlignedOperands operands(device, problem, buffers);
  return operands.launch([&device, copies = operands.are_copied()](const Product<BFloat16>& product) {
    const auto [columns, sharers] = choose_shape(product.c, device.info().compute_units);
    const auto launch = columns == 256   ? launch_tiles<256>
                        : columns == 192 ? launch_tiles<192>
                                         : launch_tiles<128>;
    launch(device, product, sharers, copies);
  });
}

}  // namespace

Kernel cuda_wgmma() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "wgmma",
                      .idea = "Hopper's copy engine feeds tensor cores that four warps drive together.",
                      .limit = own_kernel_limit(Precision::bf16),
                      .needs = needs_hopper});
}

}  // namespace gx::gemm
