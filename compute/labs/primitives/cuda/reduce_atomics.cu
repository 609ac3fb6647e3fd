// The obvious reduction: every thread combines its elements into its block's total, and each block
// into the output. Atomics on one address take turns, and a float sum comes out in a different order each
// run.
#include <cstring>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/atomics.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 256;

template <class To, class From>
__device__ To bits_as(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class Op, class T>
__device__ void combine_atomically(T& total, T term) {
  using Word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
  if constexpr (std::is_same_v<Op, Sum<T>> && sizeof(T) == 4) {
    atomicAdd(&total, term);
  } else {
    // Anything else: retry until no other thread got in between, or there is nothing to change.
    // The first guess is the identity, and each failed attempt returns a better one.
    for (Word seen = bits_as<Word>(Op::identity());;) {
      const Word wanted = bits_as<Word>(Op()(bits_as<T>(seen), term));
      if (wanted == seen) return;
      const Word found = atomicCAS(reinterpret_cast<Word*>(&total), seen, wanted);
      if (found == seen) return;
      seen = found;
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
    combine_atomically<Op>(block_total, input[i]);
  }
  __syncthreads();
  if (threadIdx.x == 0) combine_atomically<Op>(*output, block_total);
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
