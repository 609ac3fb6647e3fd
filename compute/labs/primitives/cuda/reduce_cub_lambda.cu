// cub::DeviceReduce::Reduce with the operator written in place, as a lambda. That takes nvcc's
// --extended-lambda. It is marked __host__ too, since CUB asks on the host what it returns.
#include <cub/device/device_reduce.cuh>

#include "compute/labs/primitives/cuda/cub_call.cuh"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class T>
cudaError_t reduce(void* temporary, std::size_t& bytes, const T* input, T* output, Index count,
                   AnyOperator<T> op, T initial, cudaStream_t stream) {
  // A lambda can capture values. This one captures which operator to apply.
  const auto combine = [op] __host__ __device__(T a, T b) -> T { return op(a, b); };
  return cub::DeviceReduce::Reduce(temporary, bytes, input, output, count, combine, initial, stream);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    using T = typename Op::Value;
    const AnyOperator<T> op{{}, problem.operation};
    return two_phase_call(buffers, problem.count, cub_reduce_depth(device, problem.count),
                          [&, op](void* temporary, std::size_t& bytes) {
                            return reduce(temporary, bytes, buffers[ReduceProblem::input].as<T>(),
                                          buffers[ReduceProblem::output].as<T>(), problem.count, op,
                                          problem.initial_or(op.identity()), device.stream());
                          });
  });
}

std::string limit(const Problem& problem) {
  const bool argmax = dynamic_cast<const ReduceProblem&>(problem).operation == Operation::argmax;
  return argmax ? "combines plain values, so it leaves argmax to the cub kernel"
                : only_at(Scope::device)(problem);
}

}  // namespace

Kernel cuda_reduce_cub_lambda() {
  return make_kernel(prepare, {.experiment = "reduce",
                               .name = "cub-lambda",
                               .idea = "cub::DeviceReduce::Reduce, with a device lambda for its operator.",
                               .is_library = true,
                               .limit = limit});
}

}  // namespace gx::primitives
