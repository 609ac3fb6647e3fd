// A block copies 16 rows of A and 16 columns of B into shared memory, 64 values of k at a time. There each
// element serves 16 threads, which cuts the loads from global memory by 16. Each product still takes two
// loads from shared memory.
#include "compute/labs/gemm/cuda/f32_rung.cuh"

namespace gx::gemm {
namespace {

__global__ void shared_tiles_gemm(Product<float> product) {
  constexpr Tiling tiling = shared_tiling;
  constexpr int side = tiling.rows.per_block();
  constexpr int depth = tiling.depth;
  __shared__ alignas(
      16) float a_tile[side][depth + 4];  // the 4 keep a warp's two rows off each other's banks
  __shared__ float b_tile[depth][side];
  const int first_row = tiling.first_row(product.c, blockIdx.x);
  const int first_column = tiling.first_column(product.c, blockIdx.x);
  const int row = threadIdx.x / side;
  const int column = threadIdx.x % side;

  float sum = 0;
  for (int first_k = 0; first_k < product.a.columns; first_k += depth) {
    copy_tile<side, depth, side * side>(product.a, first_row, first_k,
                                        [](int i, int k) -> float& { return a_tile[i][k]; });
    copy_tile<depth, side, side * side>(product.b, first_k, first_column,
                                        [](int k, int j) -> float& { return b_tile[k][j]; });
    __syncthreads();  // the tiles are whole
    for (int k = 0; k < depth; ++k) sum += a_tile[row][k] * b_tile[k][column];
    __syncthreads();  // everyone is done with them
  }
  product.store(first_row + row, first_column + column, sum);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles(shared_tiles_gemm, shared_tiling, 6, device, problem, buffers);
}

}  // namespace

Kernel cuda_shared_tiles() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "shared-tiles",
                               .idea = "A block fetches tiles of A and B once, and its threads share them.",
                               .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
