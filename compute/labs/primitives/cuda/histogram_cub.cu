// cub::DeviceHistogram. HistogramEven finds a bin by arithmetic, which is exact for integers. For floats it
// rounds, and can miss by a bin. So they go to HistogramRange, which searches the edges.
#include <cub/device/device_histogram.cuh>

#include "compute/labs/primitives/cuda/cub_call.cuh"
#include "compute/labs/primitives/histogram_problem.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class T>
cudaError_t histogram(void* temporary, std::size_t& bytes, const HistogramProblem& problem,
                      const Buffers& buffers, cudaStream_t stream) {
  const T* input = buffers[HistogramProblem::input].as<T>();
  unsigned* counts = buffers[HistogramProblem::output].as<unsigned>();
  const int levels = problem.bins + 1;  // CUB's word for edges
  // An older CUB rounds an integer bin's width down.
  if constexpr (std::is_integral_v<T> && CUB_VERSION >= 200200) {
    if (problem.divides_exactly()) {
      return cub::DeviceHistogram::HistogramEven(temporary, bytes, input, counts, levels,
                                                 static_cast<Index>(problem.lower),
                                                 static_cast<Index>(problem.upper), problem.count, stream);
    }
  }
  const EdgeOf<T>* edges = buffers[HistogramProblem::edges].as<EdgeOf<T>>();
  return cub::DeviceHistogram::HistogramRange(temporary, bytes, input, counts, levels, edges, problem.count,
                                              stream);
}

Launch prepare(CudaDevice& device, const HistogramProblem& problem, Buffers& buffers) {
  return visit_value_type(problem, [&]<class T>(T) {
    return two_phase_call(buffers, problem.count, 0, [&](void* temporary, std::size_t& bytes) {
      return histogram<T>(temporary, bytes, problem, buffers, device.stream());
    });
  });
}

}  // namespace

Kernel cuda_histogram_cub() {
  return make_kernel(prepare,
                     {.experiment = "histogram",
                      .name = "cub",
                      .idea = "NVIDIA's cub::DeviceHistogram: HistogramEven for integers, or HistogramRange.",
                      .is_library = true});
}

}  // namespace gx::primitives
