// The obvious reduction: every thread combines its elements into its block's total, and each block
// into the output. Atomics on one address take turns, and a float sum comes out in a different order each
// run.
#include <cuda/atomic>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/primitives/atomics.h"
#include "compute/primitives/operators.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 256;

template <class Op, ::cuda::thread_scope scope, class T>
__device__ void combine_atomically(T& target, T term) {
  const ::cuda::atomic_ref<T, scope> total(target);
  constexpr auto relaxed = ::cuda::memory_order_relaxed;
  if constexpr (std::is_same_v<Op, Sum<T>>) {
    total.fetch_add(term, relaxed);
  } else {
    // Any other operator: retry until no other thread got in between, or there is nothing to change.
    T seen = total.load(relaxed);
    while (Op()(seen, term) != seen && !total.compare_exchange_weak(seen, Op()(seen, term), relaxed)) {
    }
  }
}

template <class Op, class T>
__global__ void start_total(T* output) {
  *output = Op::identity();
}

template <class Op, class T>
__global__ void reduce_atomically(const T* input, Index begin, Index end, T* output) {
  __shared__ T block_total;
  if (threadIdx.x == 0) block_total = Op::identity();
  __syncthreads();
  for (Index i = begin + blockIdx.x * block_size + threadIdx.x; i < end; i += gridDim.x * block_size) {
    combine_atomically<Op, ::cuda::thread_scope_block>(block_total, input[i]);
  }
  __syncthreads();
  if (threadIdx.x == 0) combine_atomically<Op, ::cuda::thread_scope_device>(*output, block_total);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  const int blocks = std::max(64, 4 * device.info().compute_units);
  return visit_operator(problem, [&]<class Op>(Op) -> Launch {
    using T = typename Op::Value;
    const auto run = [=, &device, &problem, &buffers](Steps& steps) {
      if constexpr (std::is_same_v<typename Op::Partial, T>) {
        T* output = buffers[ReduceProblem::output].as<T>();
        start_total<Op><<<1, 1, 0, device.stream()>>>(output);
        steps.in_slices(problem.count, work_per_atomic, [&](Index begin, Index count) {
          reduce_atomically<Op><<<blocks, block_size, 0, device.stream()>>>(
              buffers[ReduceProblem::input].as<T>(), begin, begin + count, output);
        });
      }
    };
    return {.run = run, .sum_depth = atomics_depth(device.info(), problem.count, blocks)};
  });
}

}  // namespace

Kernel cuda_reduce_atomics() { return make_kernel(prepare, atomics_info()); }

}  // namespace gx::primitives
