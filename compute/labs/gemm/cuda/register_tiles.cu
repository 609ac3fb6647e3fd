// Each thread keeps an 8×8 tile of C in registers. At each k it loads 8 elements of A and 8 of B from shared
// memory, and makes 64 products of them. Arithmetic now outweighs loads.
#include "compute/labs/gemm/cuda/f32_rung.cuh"

namespace gx::gemm {
namespace {

__global__ __launch_bounds__(register_tiling.threads(), 2) void register_tiles_gemm(Product<float> product) {
  constexpr Tiling tiling = register_tiling;
  constexpr int side = tiling.rows.per_block();
  constexpr int own = tiling.rows.per_thread();
  constexpr int depth = tiling.depth;
  // Both are stored by k, so that a thread's 8 elements are neighbours. The 4 keep the copies off each
  // other's banks.
  __shared__ alignas(16) float a_tile[depth][side + 4];
  __shared__ alignas(16) float b_tile[depth][side + 4];
  const int first_row = tiling.first_row(product.c, blockIdx.x);
  const int first_column = tiling.first_column(product.c, blockIdx.x);
  const int row = tiling.row(threadIdx.x);
  const int column = tiling.column(threadIdx.x);

  float sums[own][own] = {};
  for (int first_k = 0; first_k < product.a.columns; first_k += depth) {
    copy_tile<side, depth, tiling.threads()>(product.a, first_row, first_k,
                                             [](int i, int k) -> float& { return a_tile[k][i]; });
    copy_tile<depth, side, tiling.threads()>(product.b, first_k, first_column,
                                             [](int k, int j) -> float& { return b_tile[k][j]; });
    __syncthreads();
#pragma unroll
    for (int k = 0; k < depth; ++k) {
      for (int i = 0; i < own; ++i) {
        for (int j = 0; j < own; ++j) sums[i][j] += a_tile[k][row + i] * b_tile[k][column + j];
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < own; ++i) {
#pragma unroll
    for (int j = 0; j < own; ++j) product.store(first_row + row + i, first_column + column + j, sums[i][j]);
  }
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles(register_tiles_gemm, register_tiling, 2, device, problem, buffers);
}

}  // namespace

Kernel cuda_register_tiles() {
  return make_kernel(
      prepare, {.experiment = "gemm",
                .name = "register-tiles",
                .idea = "Each thread keeps 8×8 elements of C in registers, so 16 loads feed 64 products.",
                .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
