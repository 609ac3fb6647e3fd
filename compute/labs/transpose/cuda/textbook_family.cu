// Hands our problems to the textbook rungs, which know nothing of the program.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/transpose/problem.h"
#include "compute/labs/transpose/rungs.h"

namespace gx::transpose {
namespace {

namespace naive {
#include "compute/labs/transpose/cuda/naive.cu"
}
namespace tiled {
#include "compute/labs/transpose/cuda/tiled.cu"
}
namespace conflict_free {
#include "compute/labs/transpose/cuda/conflict_free.cu"
}
namespace large_tiles {
#include "compute/labs/transpose/cuda/large_tiles.cu"
}

template <auto for_f32, auto for_f64>
Launch prepare(CudaDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    const auto call = [&]<class T>(T, auto transpose) {
      transpose(buffers[TransposeProblem::input].as<T>(), buffers[TransposeProblem::output].as<T>(),
                problem.rows, problem.columns, device.stream());
    };
    problem.type == ElementType::f32 ? call(float{}, for_f32) : call(double{}, for_f64);
  }};
}

}  // namespace

Kernels cuda_textbook_family() {
  return {make_kernel(prepare<naive::transpose<float>, naive::transpose<double>>,
                      naive_info("thread", "compute/labs/transpose/cuda/naive.cu")),
          make_kernel(prepare<tiled::transpose<float>, tiled::transpose<double>>,
                      tiled_info("compute/labs/transpose/cuda/tiled.cu")),
          make_kernel(prepare<conflict_free::transpose<float>, conflict_free::transpose<double>>,
                      conflict_free_info("compute/labs/transpose/cuda/conflict_free.cu")),
          make_kernel(prepare<large_tiles::transpose<float>, large_tiles::transpose<double>>,
                      large_tiles_info("compute/labs/transpose/cuda/large_tiles.cu"))};
}

}  // namespace gx::transpose
