// The definition, with the elements of C shared among the cores. Each sum waits for its own last
// addition, and walking down a column of a row-major B misses the cache at every step.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {
namespace {

template <class Input, class Real>
void naive_gemm(const Product<Input, Real>& product) {
  const Matrix& c = product.c;
#pragma omp parallel for collapse(2) if (c.size() > 1024)
  for (Index row = 0; row < c.rows; ++row) {
    for (Index column = 0; column < c.columns; ++column) {
      Real sum = 0;
      for (Index k = 0; k < product.a.columns; ++k) sum += product.a(row, k) * product.b(k, column);
      product.store(row, column, sum);
    }
  }
}

Launch prepare(CpuDevice& device, const GemmProblem& problem, Buffers& buffers) {
  return launch_each(parts_of(whole_call(problem, buffers), device, 100), [&](const Part& part) {
    visit_precision(problem.precision, [&]<class Input, class Real>(Input, Real) {
      naive_gemm(Product<Input, Real>(problem, part));
    });
  });
}

}  // namespace

Kernel cpu_naive() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "naive",
                               .idea = "Three plain loops, with the elements of C shared among the cores.",
                               .limit = own_kernel_limit(),
                               .main_source = "compute/labs/gemm/cpu/naive.cpp"});
}

}  // namespace gx::gemm
