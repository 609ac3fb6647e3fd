// A thread for each element. A warp reads 32 neighbours in a row, which takes four transactions, and
// writes them down a column, which takes 32.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

constexpr int block_size = 256;

template <class T>
__global__ void naive_transpose(const T* input, T* output, int rows, int columns) {
  const Index element = Index{blockIdx.x} * block_size + threadIdx.x;
  const Index row = element / columns;
  const Index column = element % columns;
  if (row < rows) output[column * rows + row] = input[element];
}

Launch prepare(CudaDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class T>(T) {
      naive_transpose<<<blocks_for(Index{problem.rows} * problem.columns, block_size), block_size, 0,
                        device.stream()>>>(buffers[TransposeProblem::input].as<T>(),
                                           buffers[TransposeProblem::output].as<T>(), problem.rows,
                                           problem.columns);
    });
  }};
}

}  // namespace

Kernel cuda_naive() {
  return make_kernel(
      prepare, {.experiment = "transpose",
                .name = "naive",
                .idea = "A thread for each element: reads run along rows, but writes jump down columns."});
}

}  // namespace gx::transpose
