// cub::DeviceReduce. Sum and ArgMax are built in; any other operator goes to Reduce as a functor, with its
// identity or the initial value.
#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cuda/std/functional>

#include "compute/labs/primitives/cuda/cub_call.cuh"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

template <class Op>
struct Lift {
  const typename Op::Value* input;
  GX_FUNCTION typename Op::Partial operator()(Index i) const { return Op::lift(input[i], i); }
};

template <class Op>
struct Finish {
  GX_FUNCTION typename Op::Result operator()(typename Op::Partial partial) const {
    return Op::finish(partial);
  }
};

template <class Op, class T = typename Op::Value>
cudaError_t reduce(void* temporary, std::size_t& bytes, const ReduceProblem& problem, const Buffers& buffers,
                   cudaStream_t stream) {
  const T* input = buffers[ReduceProblem::input].as<T>();
  auto* output = buffers[ReduceProblem::output].as<typename Op::Result>();
  const Index count = problem.count;
  if constexpr (std::is_same_v<Op, Sum<T>>) {
    if (!problem.initial) return cub::DeviceReduce::Sum(temporary, bytes, input, output, count, stream);
    return cub::DeviceReduce::Reduce(temporary, bytes, input, output, count, ::cuda::std::plus<>(),
                                     problem.initial_or(Op::identity()), stream);
  } else if constexpr (std::is_same_v<typename Op::Partial, T>) {
    return cub::DeviceReduce::Reduce(temporary, bytes, input, output, count, Op(),
                                     problem.initial_or(Op::identity()), stream);
  } else {
    // Iterators pair each value with its index on the way in, and keep the index on the way out.
    const auto pairs = thrust::make_transform_iterator(thrust::counting_iterator<Index>(0), Lift<Op>{input});
    const auto index = thrust::make_transform_output_iterator(output, Finish<Op>());
    return cub::DeviceReduce::Reduce(temporary, bytes, pairs, index, count, Op(), Op::identity(), stream);
  }
}

// ArgMax has had this form since CUDA 12.9. The one before is deprecated, and has only an int for the index.
#if CUB_VERSION >= 200800
/// ArgMax has no rule for a NaN, and answers 1 for no values. Reduce does those, as it does in an older
/// toolkit.
bool suits_argmax(const ReduceProblem& problem) {
  if (problem.operation != Operation::argmax || problem.count == 0) return false;
  return !problem.given || visit_type(problem.type, [&]<class T>(T) {
    const T* values = problem.given->data<T>();
    return std::none_of(values, values + problem.count, [](T value) { return is_nan(value); });
  });
}

Launch prepare_argmax(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_value_type(problem, [&]<class T>(T) {
    const T* input = buffers[ReduceProblem::input].as<T>();
    T* largest = buffers.scratch(sizeof(T)).template as<T>();
    Index* index = buffers[ReduceProblem::output].as<Index>();
    return two_phase_call(buffers, problem.count, 0,
                          [=, &device, &problem](void* temporary, std::size_t& bytes) {
                            return cub::DeviceReduce::ArgMax(temporary, bytes, input, largest, index,
                                                             problem.count, device.stream());
                          });
  });
}
#endif

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
#if CUB_VERSION >= 200800
  if (suits_argmax(problem)) return prepare_argmax(device, problem, buffers);
#endif
  return visit_operator(problem, [&]<class Op>(Op) {
    return two_phase_call(buffers, problem.count, cub_reduce_depth(device, problem.count),
                          [&](void* temporary, std::size_t& bytes) {
                            return reduce<Op>(temporary, bytes, problem, buffers, device.stream());
                          });
  });
}

}  // namespace

Kernel cuda_reduce_cub() {
  return make_kernel(prepare, {.experiment = "reduce",
                               .name = "cub",
                               .idea = "NVIDIA's cub::DeviceReduce: Sum, ArgMax, or Reduce with a functor.",
                               .is_library = true,
                               .limit = only_at(Scope::device)});
}

}  // namespace gx::primitives
