// A small or thin C has too few large tiles to keep every multiprocessor busy. So the tiles are small here,
// and the blocks of a cluster share one tile, each summing a range of k. They add up their sums through each
// other's shared memory. If k is so long that a cluster is not enough, several share a tile (ranges.cuh).

#include "compute/labs/gemm/cuda/aligned_lines.cuh"
#include "compute/labs/gemm/cuda/box_ring.cuh"
#include "compute/labs/gemm/cuda/fragment.cuh"
#include "compute/labs/gemm/cuda/ranges.cuh"

namespace gx::gemm {
namespace {

/// Each block finishes some of the tile's strips of eight columns, and gets all blocks' sums for those here.
template <int rows, int columns>
using Inbox = float4[columns / 8][2 * rows];

struct Cut {
  int rows;
  int columns;
  /// The blocks of a cluster, and the clusters that share a tile.
  int blocks;
  int clusters;
  int stages = 0;
};

template <int count>
__device__ __forceinline__ void add_up_in_cluster(auto& inbox, Barrier& landed, const float (&sums)[count],
                                                  int blocks, Corner tile, const Product<Bits16>& product) {
  const int own = blockIdx.x & (blocks - 1);
#pragma unroll
  for (int strip = 0; strip < count / 4; ++strip) {
    const int finisher = strip & (blocks - 1);
    const float* four = sums + 4 * strip;
    send({four[0], four[1], four[2], four[3]}, inbox[strip - finisher + own][threadIdx.x], landed, finisher);
  }
  landed.wait(0);
  for (int strip = own; strip < count / 4; strip += blocks) {
    float totals[4] = {};
    for (int sender = 0; sender < blocks; ++sender) {
      const float4 four = inbox[strip - own + sender][threadIdx.x];
      totals[0] += four.x, totals[1] += four.y, totals[2] += four.z, totals[3] += four.w;
    }
    const auto fragment = Fragment::in_tile(tile.row, tile.column + 8 * strip);
    fragment.scale(product, totals);
    fragment.store(product.c, totals);
  }
}

/// The grid's x counts the parts of k, and its y and z count rows and columns of tiles.
template <int rows, int columns>
__global__ __launch_bounds__(2 * rows + 32) void split_k_gemm(const __grid_constant__ BoxSources sources,
                                                              const __grid_constant__ Product<Bits16> product,
                                                              const __grid_constant__ Ranges ranges,
                                                              Cut cut) {
  auto& ring = pinned(shared_memory<BoxRing<rows, columns>>());
  auto& inbox = reinterpret_cast<Inbox<rows, columns>&>(ring.stages[cut.stages]);
  const int halvings = __ffs(cut.blocks) - 1;
  const int length = ranges.length >> halvings;
  const Corner first{static_cast<int>(blockIdx.y * rows), static_cast<int>(blockIdx.z * columns),
                     static_cast<int>(blockIdx.x * length)};
  const int steps = (min(length, static_cast<int>(product.a.columns) - first.k) + box_side - 1) / box_side;
  Turn turn{cut.stages};
  ring.start(sources, turn);
  if (uniform(threadIdx.x) == 3 * warp_size && cut.blocks > 1 && is_elected()) {
    ring.spare.start(1);
    ring.spare.arrive_and_expect(sizeof inbox);
  }
  __syncthreads();
  if (cut.blocks > 1) arrive_in_cluster();
  wait_for_last_kernel();
  let_next_kernel_start();

  if (uniform(threadIdx.x) >= 2 * rows) {
    if (is_elected()) ring.fetch(turn, sources, first, steps);
    return;
  }
  if (cut.blocks > 1) wait_for_cluster();  // so that the others' barriers are ready
  const Product<Bits16> destination = ranges.destination(product, blockIdx.x >> halvings);
  float sums[columns / 2] = {};
  if (steps > 0)
    sources.visit_format([&](auto format) { ring.multiply(format, turn, sums, steps, [](int) {}); });

  if (cut.blocks > 1) return add_up_in_cluster(inbox, ring.spare, sums, cut.blocks, first, destination);
  const auto fragment = Fragment::in_tile(first.row, first.column);
  fragment.template scale<32>(destination, sums);
  fragment.store(destination.c, sums);
}

Index blocks_of(const Matrix& c, const Cut& cut) {
  return divide_up(c.rows, cut.rows) * divide_up(c.columns, cut.columns) * cut.blocks * cut.clusters;
}

/// The quickest by an estimate, whose figures were fitted on an H200. A step is held back by its fetching or
/// else by its multiplying.
Cut choose_cut(const Matrix& c, Index k, int units) {
  const Index steps = divide_up(k, box_side);
  const auto microseconds = [&](const Cut& cut) {
    const double lines = std::min<Index>(cut.rows, c.rows) + std::min<Index>(cut.columns, c.columns);
    const double step = std::max(lines * 0.0013, 0.08 + cut.rows * cut.columns * 1e-5);
    const double multiplying = divide_up(steps, cut.blocks * cut.clusters) * step;
    const double storing = cut.rows * cut.columns * 4.3e-5;
    const double adding = cut.blocks > 1 ? 0.6 + 2.4 * storing : 0;
    // Large clusters do not fit into every group of multiprocessors without gaps.
    const int room = cut.blocks > 2 ? units * 7 / 8 : units;
    return divide_up(blocks_of(c, cut), room) * (multiplying + storing + adding) +
           adding_up_microseconds(cut.clusters, c.size());
  };
  std::vector<Cut> cuts;
  for (const int2 tile : {int2{64, 64}, int2{64, 128}, int2{128, 128}}) {
    for (int blocks = 1; blocks <= (can_send ? 8 : 1); blocks *= 2) {
      for (int clusters = 1; blocks * clusters <= std::min<Index>(steps, units); ++clusters)
        cuts.push_back({tile.x, tile.y, blocks, clusters});
    }
  }
  return std::ranges::min(cuts, {}, microseconds);
}

template <int rows, int columns>
void launch_cut(CudaDevice& device, const Product<Bits16>& product, Precision precision, Cut cut,
                const Ranges& ranges, bool follows_a_copy) {
  using Ring = BoxRing<rows, columns>;
  // With more blocks than multiprocessors, two share one, so that one fetches while the other stores.
  const bool is_crowded = blocks_of(product.c, cut) > device.info().compute_units;
  const int inbox_bytes = cut.blocks > 1 ? sizeof(Inbox<rows, columns>) : 0;
  const int room =
      (is_crowded && cut.blocks == 1 ? hopper_shared_bytes / 2 - 1024 : hopper_shared_bytes) - inbox_bytes;
  cut.stages = std::min<int>((room - Ring::bytes(0)) / sizeof(typename Ring::Stage),
                             ranges.length / cut.blocks / box_side);
  launch_grid(device, split_k_gemm<rows, columns>,
              Grid(dim3(cut.blocks * ranges.count, blocks_for(product.c.rows, rows),
                        blocks_for(product.c.columns, columns)),
                   2 * rows + 32)
                  .with_shared_bytes(Ring::bytes(cut.stages) + inbox_bytes)
                  .in_clusters_of(cut.blocks)
                  .starting_early(follows_a_copy),
              sources_of(product, precision), product, ranges, cut);
  add_up_ranges(device, product, ranges);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const AlignedOperands operands(device, problem, buffers);
  const BlasCall& call = problem.call;
  const Cut cut = choose_cut(call.result().transposed(), call.k, device.info().compute_units);
  Ranges ranges = cut_into_ranges(call.k, cut.clusters, cut.blocks * box_side);
  ranges.take_scratch(whole_call(problem, buffers), buffers);
  const auto launch = cut.columns == 64 ? launch_cut<64, 64>
                      : cut.rows == 64  ? launch_cut<64, 128>
                                        : launch_cut<128, 128>;
  return operands.launch(
      [=, &device, &problem, copies = operands.are_copied()](const Product<Bits16>& product) {
        launch(device, product, problem.precision, cut, ranges, copies);
      });
}

std::string limit(const Problem& problem) {
  const std::string reason = own_kernel_limit(Precision::bf16)(problem);
  const BlasCall& call = dynamic_cast<const GemmProblem&>(problem).call;
  const Index tiles = divide_up(call.m, 128) * divide_up(call.n, 128);
  const bool few = tiles <= 128 || (std::min(call.m, call.n) <= 64 && tiles < 1 << 14);
  return !reason.empty() || few ? reason : "takes a C that is thin, or that 128 tiles of 128×128 can cover";
}

}  // namespace

Kernel cuda_split_k() {
  return make_kernel(
      prepare, {.experiment = "gemm",
                .name = "split-k",
                .idea = "For a small or thin C: small tiles, each shared by blocks that sum a part of k.",
                .limit = limit,
                .needs = needs_hopper});
}

}  // namespace gx::gemm
