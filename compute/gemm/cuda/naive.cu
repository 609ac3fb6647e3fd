// The definition, with a thread for each element of C. Each thread fetches a whole row of A and a
// whole column of B, and neighbouring threads take neighbouring rows, so few of their loads coalesce.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

constexpr int block_size = 256;

__global__ void naive_gemm(const float* a, Matrix a_shape, const float* b, Matrix b_shape, float* c,
                           Matrix c_shape, Index first, Index end) {
  const Index element = first + Index{blockIdx.x} * block_size + threadIdx.x;
  if (element >= end) return;
  const Index row = element % c_shape.rows;
  const Index column = element / c_shape.rows;
  float sum = 0;
  for (Index k = 0; k < a_shape.columns; ++k) sum += a[a_shape.offset(row, k)] * b[b_shape.offset(k, column)];
  c[c_shape.offset(row, column)] = sum;
}

Launch prepare(CudaDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const auto multiply = [&](Index first, Index count) {
    naive_gemm<<<blocks_for(count, block_size), block_size, 0, device.stream()>>>(
        buffers[GemmProblem::slot_a].as<float>(), problem.a, buffers[GemmProblem::slot_b].as<float>(),
        problem.b, buffers[GemmProblem::slot_c].as<float>(), problem.c, first, first + count);
  };
  return {.run =
              [=, &problem](Steps& steps) {
                steps.in_slices(problem.c.size(), problem.naive_work_per_element(), multiply);
              },
          .sum_depth = problem.call.k};
}

}  // namespace

Kernel cuda_naive() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "naive",
                      .idea = "A thread for each element of C, reading straight from global memory."});
}

}  // namespace gx::gemm
