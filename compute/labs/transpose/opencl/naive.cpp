#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

Launch prepare(OpenClDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  return {[&, kernel = device.kernel("compute/labs/transpose/opencl/naive.cl", "naive_transpose",
                                     "-DT=" + opencl_name(problem.type))](Steps&) {
    device.launch(kernel, device.grid_for(Index{problem.rows} * problem.columns),
                  buffers[TransposeProblem::input], buffers[TransposeProblem::output], problem.rows,
                  problem.columns);
  }};
}

}  // namespace

Kernel opencl_naive() {
  return make_kernel(
      prepare, {.experiment = "transpose",
                .name = "naive",
                .idea = "A work-item for each element: reads run along rows, but writes jump down columns."});
}

}  // namespace gx::transpose
