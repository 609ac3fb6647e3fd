#include "compute/backends/opencl/opencl_device.h"
#include "compute/gemm/problem.h"

namespace gx::gemm {
namespace {

cl_long2 strides(const Matrix& matrix) { return {{matrix.row_stride(), matrix.column_stride()}}; }

Launch prepare(OpenClDevice& device, const GemmProblem& problem, Buffers& buffers) {
  const auto multiply = [&, kernel = device.kernel("compute/gemm/opencl/naive.cl", "naive_gemm")](
                            Index first, Index count) {
    device.launch(kernel, device.grid_for(count), buffers[GemmProblem::slot_a], strides(problem.a),
                  buffers[GemmProblem::slot_b], strides(problem.b), buffers[GemmProblem::slot_c],
                  strides(problem.c), problem.c.rows, problem.call.k, first, first + count);
  };
  return {.run =
              [=, &problem](Steps& steps) {
                steps.in_slices(problem.c.size(), problem.naive_work_per_element(), multiply);
              },
          .sum_depth = problem.call.k};
}

}  // namespace

Kernel opencl_naive() {
  return make_kernel(prepare,
                     {.experiment = "gemm",
                      .name = "naive",
                      .idea = "A work-item for each element of C, reading straight from global memory."});
}

}  // namespace gx::gemm
