// The naive kernel with its two indices exchanged. A warp now takes 32 columns of one row, so at each k
// all its threads read the same element of A, and 32 neighbours in a row-major B: five transactions in all.
#include "compute/labs/gemm/cuda/f32_rung.cuh"

namespace gx::gemm {
namespace {

__global__ void coalesced_gemm(Product<float> product) {
  constexpr Tiling tiling = coalesced_tiling;
  const int row = tiling.first_row(product.c, blockIdx.x) + threadIdx.x / 32;
  const int column = tiling.first_column(product.c, blockIdx.x) + threadIdx.x % 32;
  if (!product.c.has(row, column)) return;
  float sum = 0;
  for (int k = 0; k < product.a.columns; ++k) sum += product.a(row, k) * product.b(k, column);
  product.store(row, column, sum);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_tiles(coalesced_gemm, coalesced_tiling, 20, device, problem, buffers);
}

}  // namespace

Kernel cuda_coalesced() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "coalesced",
                      .idea = "Neighbouring threads take neighbouring columns, so that their loads merge.",
                      .limit = own_kernel_limit(Precision::f32)});
}

}  // namespace gx::gemm
