// cub::DeviceScan: one pass, in which each tile looks back at its predecessors for its prefix.
// Sums are built in; any other operator is a functor, and an exclusive scan needs its identity.
#include <cub/device/device_scan.cuh>

#include <cuda/std/functional>

#include "compute/labs/primitives/cuda/cub_call.cuh"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class Op, class T = typename Op::Value>
cudaError_t scan(void* temporary, std::size_t& bytes, const T* input, T* output, Index count, bool inclusive,
                 cudaStream_t stream) {
  if constexpr (std::is_same_v<Op, Sum<T>>) {
    return inclusive ? cub::DeviceScan::InclusiveSum(temporary, bytes, input, output, count, stream)
                     : cub::DeviceScan::ExclusiveSum(temporary, bytes, input, output, count, stream);
  } else {
    return inclusive ? cub::DeviceScan::InclusiveScan(temporary, bytes, input, output, Op(), count, stream)
                     : cub::DeviceScan::ExclusiveScan(temporary, bytes, input, output, Op(), Op::identity(),
                                                      count, stream);
  }
}

template <class Op, class T>
cudaError_t scan_from(T initial, void* temporary, std::size_t& bytes, const T* input, T* output, Index count,
                      bool inclusive, cudaStream_t stream) {
  // CUB has its own tuning for a sum that it recognises.
  const std::conditional_t<std::is_same_v<Op, Sum<T>>, ::cuda::std::plus<>, Op> op{};
  if (!inclusive)
    return cub::DeviceScan::ExclusiveScan(temporary, bytes, input, output, op, initial, count, stream);
#if CUB_VERSION >= 200700
  return cub::DeviceScan::InclusiveScanInit(temporary, bytes, input, output, op, initial, count, stream);
#else
  throw Unsupported(
      "this toolkit's CUB has no inclusive scan with an initial value; build with CUDA 12.8 or later",
      "initial");
#endif
}

Launch prepare(CudaDevice& device, const ScanProblem& problem, Buffers& buffers) {
  // At worst a prefix is handed through every tile, and a tile has 512 elements or more.
  const Index sum_depth = problem.count / 512 + 64;
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    return two_phase_call(buffers, problem.count, sum_depth, [&](void* temporary, std::size_t& bytes) {
      const T* input = buffers[ScanProblem::input].as<T>();
      T* output = buffers[ScanProblem::output].as<T>();
      if (!problem.initial)
        return scan<Op>(temporary, bytes, input, output, problem.count, problem.inclusive, device.stream());
      return scan_from<Op>(static_cast<T>(*problem.initial), temporary, bytes, input, output, problem.count,
                           problem.inclusive, device.stream());
    });
  });
}

}  // namespace

Kernel cuda_scan_cub() {
  return make_kernel(prepare, {.experiment = "scan",
                               .name = "cub",
                               .idea = "NVIDIA's cub::DeviceScan: one pass, with look-back.",
                               .is_library = true,
                               .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
