// The definition, with a thread for each element of C. The 32 threads of a warp take 32 rows, so at
// each k they read 32 elements of a row-major A that lie a whole row apart: 32 transactions for one load.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"
#include "compute/labs/gemm/tiling.h"

namespace gx::gemm {
namespace {

template <class Input, class Real>
__global__ void naive_gemm(Product<Input, Real> product) {
  constexpr Tiling tiling = naive_tiling;
  const int row = tiling.first_row(product.c, blockIdx.x) + threadIdx.x % 32;
  const int column = tiling.first_column(product.c, blockIdx.x) + threadIdx.x / 32;
  if (!product.c.has(row, column)) return;
  Real sum = 0;
  for (int k = 0; k < product.a.columns; ++k) sum += product.a(row, k) * product.b(k, column);
  product.store(row, column, sum);
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_each(parts_of(whole_call(problem, buffers), device, 100), [&](const Part& part) {
    visit_precision(problem.precision, [&]<class Input, class Real>(Input, Real) {
      const Product<Input, Real> product(problem, part);
      naive_gemm<<<naive_tiling.blocks(product.c), naive_tiling.threads(), 0, device.stream()>>>(product);
    });
  });
}

}  // namespace

Kernel cuda_naive() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "naive",
                               .idea = "A thread for each element of C, reading straight from global memory.",
                               .limit = own_kernel_limit()});
}

}  // namespace gx::gemm
