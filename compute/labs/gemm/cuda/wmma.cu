// Tensor cores through the portable wmma interface: a whole warp multiplies two 16×16 fragments in one call.
// The rest is the pipelined kernel's plan, with a 64×64 tile of C for each warp.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "compute/labs/gemm/cuda/aligned_lines.cuh"
#include "compute/labs/gemm/cuda/async_copy.cuh"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {
namespace {

namespace wmma = nvcuda::wmma;

constexpr int stages = 4;
constexpr int side = wmma_tiling.rows.per_block();
constexpr int depth = wmma_tiling.depth;
constexpr int threads = wmma_tiling.threads();
constexpr int fragment = 16;
constexpr int fragments = wmma_tiling.rows.per_warp() / fragment;

/// A tile of A, or of Bᵀ, in the layout that it has in global memory. The 8 keep its lines off each other's
/// banks.
template <bool along_k>
struct alignas(32) Tile {
  static constexpr int length = along_k ? depth : side;
  static constexpr int pitch = length + 8;

  __device__ void copy(const Bits16* data, const Matrix& matrix, int first_row, int first_k) {
    const int first_line = along_k ? first_row : first_k;
    const int first_place = along_k ? first_k : first_row;
    const int lines = along_k ? matrix.rows : matrix.columns;
    const int line_length = along_k ? matrix.columns : matrix.rows;
#pragma unroll
    for (int done = 0; done < side * depth; done += 8 * threads) {
      const int line = done / length + 8 * threadIdx.x / length;
      const int place = 8 * threadIdx.x % length;
      const int count = first_line + line < lines ? max(0, min(8, line_length - first_place - place)) : 0;
      copy_async<16>(&elements[line][place], data + (first_line + line) * matrix.ld + first_place + place,
                     2 * count);
    }
  }

  template <class Input>
  __device__ const Input* at(int row, int k) const {
    return reinterpret_cast<const Input*>(along_k ? &elements[row][k] : &elements[k][row]);
  }

  Bits16 elements[side * depth / length][pitch];
};

template <bool a_along_k, bool b_along_k>
struct Stage {
  Tile<a_along_k> a;
  Tile<b_along_k> b;
};

template <class Input, bool a_along_k, bool b_along_k>
__global__ __launch_bounds__(threads, 2) void wmma_gemm(Product<Bits16> product) {
  using ALayout = std::conditional_t<a_along_k, wmma::row_major, wmma::col_major>;
  using BLayout = std::conditional_t<b_along_k, wmma::col_major, wmma::row_major>;
  constexpr Tiling tiling = wmma_tiling;
  extern __shared__ __align__(128) std::byte shared[];
  auto* ring = reinterpret_cast<Stage<a_along_k, b_along_k>*>(shared);
  const int first_row = tiling.first_row(product.c, blockIdx.x);
  const int first_column = tiling.first_column(product.c, blockIdx.x);
  const int warp = threadIdx.x / 32;
  const int row = tiling.row(32 * warp);
  const int column = tiling.column(32 * warp);

  const int tiles = divide_up(product.a.columns, depth);
  const auto fetch = [&](int tile) {
    if (tile < tiles) {
      ring[tile % stages].a.copy(product.a.data, product.a, first_row, tile * depth);
      ring[tile % stages].b.copy(product.b.data, product.b.transposed(), first_column, tile * depth);
    }
    commit_copies();
  };
  for (int tile = 0; tile < stages - 1; ++tile) fetch(tile);

  wmma::fragment<wmma::accumulator, fragment, fragment, fragment, float> sums[fragments][fragments];
  for (auto& line : sums) {
    for (auto& sum : line) wmma::fill_fragment(sum, 0);
  }
  for (int tile = 0; tile < tiles; ++tile) {
    wait_for_copies<stages - 2>();
    fetch(tile + stages - 1);
    const auto& [a_tile, b_tile] = ring[tile % stages];
#pragma unroll
    for (int k = 0; k < depth; k += fragment) {
      wmma::fragment<wmma::matrix_a, fragment, fragment, fragment, Input, ALayout> a[fragments];
      wmma::fragment<wmma::matrix_b, fragment, fragment, fragment, Input, BLayout> b[fragments];
      for (int i = 0; i < fragments; ++i) {
        wmma::load_matrix_sync(a[i], a_tile.template at<Input>(row + i * fragment, k), a_tile.pitch);
        wmma::load_matrix_sync(b[i], b_tile.template at<Input>(column + i * fragment, k), b_tile.pitch);
      }
      for (int i = 0; i < fragments; ++i) {
        for (int j = 0; j < fragments; ++j) wmma::mma_sync(sums[i][j], a[i], b[j], sums[i][j]);
      }
    }
  }

  // Which thread holds which sum is not specified, so each fragment leaves by way of shared memory.
  __syncthreads();
  float* patch = reinterpret_cast<float*>(shared) + warp * fragment * fragment;
#pragma unroll
  for (int i = 0; i < fragments * fragments; ++i) {
    wmma::store_matrix_sync(patch, sums[i / fragments][i % fragments], fragment, wmma::mem_row_major);
    __syncwarp();
    for (int place = threadIdx.x % 32; place < fragment * fragment; place += 32) {
      product.store(first_row + row + i / fragments * fragment + place / fragment,
                    first_column + column + i % fragments * fragment + place % fragment, patch[place]);
    }
    __syncwarp();
  }
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return AlignedOperands(device, problem, buffers).launch([&](const Product<Bits16>& product) {
    visit_layouts(product, [&]<bool a, bool b>(std::bool_constant<a>, std::bool_constant<b>) {
      launch_grid(
          device,
          problem.precision == Precision::f16 ? wmma_gemm<__half, a, b> : wmma_gemm<__nv_bfloat16, a, b>,
          Grid(wmma_tiling.blocks(product.c), threads).with_shared_bytes(stages * sizeof(Stage<a, b>)),
          product);
    });
  });
}

}  // namespace

Kernel cuda_wmma() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "wmma",
                               .idea = "Each warp multiplies 16×16 fragments on the tensor cores.",
                               .limit = own_kernel_limit(Precision::bf16),
                               .needs = needs_ampere});
}

}  // namespace gx::gemm
