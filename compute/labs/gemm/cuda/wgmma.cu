// Hopper's tensor cores read shared memory themselves, and its copy engine fills it, so threads only give
// orders. One thread keeps a ring of stages full, while two groups of four warps each multiply 64×256 of C.
// Blocks stay on for tile after tile, and work in pairs that fetch half of B each for both.
#include "compute/labs/gemm/cuda/aligned_lines.cuh"
#include "compute/labs/gemm/cuda/hopper.cuh"
#include "compute/labs/gemm/cuda/tensor_map.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {
namespace {

constexpr int stages = 4;
constexpr int tile_rows = wgmma_tiling.rows.per_block();
constexpr int tile_columns = wgmma_tiling.columns.per_block();
constexpr int depth = wgmma_tiling.depth;
constexpr int multipliers = wgmma_tiling.threads();
constexpr int warp_group = 128;
constexpr int pair = 2;

using Box = BFloat16[64][depth];
/// A warp's 16 rows of C leave in pieces of this shape.
using ResultBox = float[16][32];

struct Stage {
  Box a[tile_rows / 64];
  Box b[tile_columns / 64];
};

struct alignas(1024) Shared {
  Stage ring[stages];
  ResultBox results[multipliers / 32][2];
  Barrier full[stages];
  Barrier empty[stages];
};

struct Maps {
  CUtensorMap a;
  CUtensorMap b;
  CUtensorMap c;
  /// The copy engine can neither add beta · C nor write unaligned rows.
  bool has_c;
};

constexpr int pairs_down(const Matrix& c) { return divide_up(c.rows, pair * tile_rows); }
constexpr int pairs_across(const Matrix& c) { return divide_up(c.columns, tile_columns); }

/// Calls work(first_row, first_column) for each of this block's tiles. They are dealt out in bands of
/// a few rows, so that the blocks at work want the same parts of A and B, and find them in the L2 cache.
__device__ __forceinline__ void for_each_tile(const Matrix& c, const auto& work) {
  constexpr int band = 8;
  const int down = pairs_down(c);
  const int across = pairs_across(c);
  for (int tile = blockIdx.x / pair; tile < down * across; tile += gridDim.x / pair) {
    const int top = tile / (band * across) * band;
    const int height = min(band, down - top);
    const int place = tile - top * across;
    work(((top + place % height) * pair + blockIdx.x % pair) * tile_rows, place / height * tile_columns);
  }
}

template <bool a_along_k, bool b_along_k>
__device__ __forceinline__ void fetch(Shared& shared, const Maps& maps, const Product<BFloat16>& product) {
  unsigned turn = 0;
  for_each_tile(product.c, [&](int first_row, int first_column) {
    for (int k = 0; k < product.a.columns; k += depth, ++turn) {
      Stage& stage = shared.ring[turn % stages];
      Barrier& full = shared.full[turn % stages];
      shared.empty[turn % stages].wait(turn / stages + 1);  // on the first lap this passes at once
      full.arrive_and_expect(sizeof(Stage));
      for (int i = 0; i < 2; ++i) {
        const int row = first_row + 64 * i;
        const int box = 2 * (blockIdx.x % pair) + i;
        const int column = first_column + 64 * box;
        load_box(stage.a[i], maps.a, a_along_k ? int2{k, row} : int2{row, k}, full);
        load_box_for_both(stage.b[box], maps.b, b_along_k ? int2{k, column} : int2{column, k}, full);
      }
    }
  });
}

/// Through shared memory, so that the warp can start on its next tile while the last pieces leave.
__device__ __forceinline__ void store_in_boxes(ResultBox (&boxes)[2], const CUtensorMap& map, int first_row,
                                               int first_column, const float (&sums)[128], float alpha) {
  constexpr Tiling tiling = wgmma_tiling;
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int piece = 0; piece < tile_columns / 32; ++piece) {
    wait_for_stores<1>();
#pragma unroll
    for (int i = 0; i < 16; i += 2) {
      const int row = tiling.row(lane, i / 2 % 2);
      const int swizzled_column = tiling.column(lane, i / 4 * 2) ^ row % 8 * 4;
      reinterpret_cast<float2&>(boxes[piece % 2][row][swizzled_column]) = {alpha * sums[16 * piece + i],
                                                                           alpha * sums[16 * piece + i + 1]};
    }
    store_box(map, {first_column + 32 * piece, first_row}, boxes[piece % 2]);
  }
}

template <bool a_along_k, bool b_along_k>
__device__ __forceinline__ void multiply(Shared& shared, const Maps& maps, const Product<BFloat16>& product) {
  constexpr Tiling tiling = wgmma_tiling;
  const int thread = threadIdx.x;
  const auto release = [&](unsigned turn) {
    if (thread % warp_group < pair) shared.empty[turn % stages].arrive_in(thread % warp_group);
  };
  float sums[128] = {};
  unsigned turn = 0;
  for_each_tile(product.c, [&](int first_row, int first_column) {
    for (int first_k = 0; first_k < product.a.columns; first_k += depth, ++turn) {
      const Stage& stage = shared.ring[turn % stages];
      shared.full[turn % stages].wait(turn / stages);
      open_products();
#pragma unroll
      for (int k = 0; k < depth; k += 16) {
        start_product<a_along_k, b_along_k>(sums, describe_boxes<a_along_k>(stage.a[thread / warp_group], k),
                                            describe_boxes<b_along_k>(stage.b, k), first_k + k > 0);
      }
      close_products();
      if (first_k > 0) release(turn - 1);
    }
    finish_products(sums);
    release(turn - 1);

    if (maps.has_c) {
      return store_in_boxes(shared.results[thread / 32], maps.c, first_row + thread / 32 * 16, first_column,
                            sums, product.alpha);
    }
#pragma unroll
    for (int i = 0; i < 128; ++i) {
      product.store(first_row + tiling.row(thread, i / 2 % 2),
                    first_column + tiling.column(thread, i / 4 * 2 + i % 2), sums[i]);
    }
  });
  wait_for_stores<0>();
}

template <bool a_along_k, bool b_along_k>
__global__ __launch_bounds__(multipliers + warp_group, 1)
    __cluster_dims__(pair) void wgmma_gemm(const __grid_constant__ Maps maps,
                                           const __grid_constant__ Product<BFloat16> product) {
  extern __shared__ Shared memory[];
  Shared& shared = memory[0];
  if (threadIdx.x < stages) {
    shared.full[threadIdx.x].start(1);
    shared.empty[threadIdx.x].start(pair * multipliers / warp_group);
  }
  sync_cluster();

  // The fetching group gives up its registers to the other two.
  if (threadIdx.x >= multipliers) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (threadIdx.x == multipliers) fetch<a_along_k, b_along_k>(shared, maps, product);
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    multiply<a_along_k, b_along_k>(shared, maps, product);
  }
  sync_cluster();  // the other block may still arrive at our barriers
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_aligned(device, problem, buffers, [&device](const Product<BFloat16>& product) {
    Maps maps{.a = tensor_map(product.a, 64), .b = tensor_map(product.b, 64)};
    maps.has_c = product.beta == 0 && product.c.ld % 4 == 0 && product.c.columns % 4 == 0;
    if (maps.has_c) maps.c = tensor_map(product.c, 16);
    const int pairs =
        std::min(pairs_down(product.c) * pairs_across(product.c), device.info().compute_units / pair);
    visit_layouts(product, [&]<bool a, bool b>(std::bool_constant<a>, std::bool_constant<b>) {
      GX_CUDA(cudaFuncSetAttribute(wgmma_gemm<a, b>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   sizeof(Shared)));
      wgmma_gemm<a, b>
          <<<pair * pairs, multipliers + warp_group, sizeof(Shared), device.stream()>>>(maps, product);
    });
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
