// Reads run along a row. Each write lands in another cache line, which is gone again before its neighbour
// comes.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/labs/transpose/problem.h"

namespace gx::transpose {
namespace {

template <class T>
void naive_transpose(const T* input, T* output, Index rows, Index columns) {
#pragma omp parallel for if (rows * columns > 1 << 14)
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column)
      output[column * rows + row] = input[row * columns + column];
  }
}

Launch prepare(CpuDevice& /*device*/, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    visit_float(problem.type, [&]<class T>(T) {
      naive_transpose(buffers[TransposeProblem::input].as<T>(), buffers[TransposeProblem::output].as<T>(),
                      problem.rows, problem.columns);
    });
  }};
}

}  // namespace

Kernel cpu_naive() {
  return make_kernel(prepare, {.experiment = "transpose",
                               .name = "naive",
                               .idea = "Two plain loops, with the rows shared among the cores.",
                               .main_source = "compute/labs/transpose/cpu/naive.cpp"});
}

}  // namespace gx::transpose
