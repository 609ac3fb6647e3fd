// The definition, with the elements of C shared among the cores. Each sum waits for its own last
// addition, and walking down a column of a row-major B misses the cache at every step.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

void naive_gemm(const GemmProblem& problem, const float* a, const float* b, float* c, Index first,
                Index count) {
#pragma omp parallel for if (count > 1024)
  for (Index element = first; element < first + count; ++element) {
    const Index row = element / problem.c.columns;
    const Index column = element % problem.c.columns;
    float sum = 0;
    for (Index k = 0; k < problem.a.columns; ++k)
      sum += a[problem.a.offset(row, k)] * b[problem.b.offset(k, column)];
    c[problem.c.offset(row, column)] = sum;
  }
}

Launch prepare(CpuDevice& /*device*/, const GemmProblem& problem, Buffers& buffers) {
  const auto multiply = [&](Index first, Index count) {
    naive_gemm(problem, buffers[GemmProblem::slot_a].as<float>(), buffers[GemmProblem::slot_b].as<float>(),
               buffers[GemmProblem::slot_c].as<float>(), first, count);
  };
  return {.run =
              [=, &problem](Steps& steps) {
                steps.in_slices(problem.c.size(), problem.naive_work_per_element(), multiply);
              },
          .sum_depth = problem.call.k};
}

}  // namespace

Kernel cpu_naive() {
  return make_kernel(prepare, {.experiment = "gemm",
                               .name = "naive",
                               .idea = "Three plain loops, with the elements of C shared among the cores."});
}

}  // namespace gx::gemm
