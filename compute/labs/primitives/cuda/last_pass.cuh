// Only textbook_family.cu includes this, so that the simulator has it too.
#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/last_pass.h"
#include "compute/labs/primitives/operators.h"

namespace gx::primitives {

constexpr int last_pass_threads = 256;

template <class T>
__global__ void take_in_initial(AnyOperator<T> combine, T initial, T* output, Index count) {
  const Index i = Index{blockIdx.x} * last_pass_threads + threadIdx.x;
  if (i < count) output[i] = combine(initial, output[i]);
}

Launch initial_pass(CudaDevice& device, const CombineProblem& problem, Buffers& buffers) {
  return visit_value_type(problem, [&]<class T>(T) -> Launch {
    const AnyOperator<T> combine{{}, problem.operation};
    const T initial = problem.initial_or(combine.identity());
    T* output = buffers[CombineProblem::output].as<T>();
    const Index count = problem.output_count();
    return {[=, &device](Steps&) {
      take_in_initial<<<blocks_for(count, last_pass_threads), last_pass_threads, 0, device.stream()>>>(
          combine, initial, output, count);
    }};
  });
}

template <class Bits>
__global__ void gather(const Bits* from, const std::uint32_t* indices, Bits* to, Index count) {
  const Index i = Index{blockIdx.x} * last_pass_threads + threadIdx.x;
  if (i < count) to[i] = from[indices[i]];
}

Launch payload_pass(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_payload_bits(problem, [&]<class Bits>(Bits) -> Launch {
    return {[&](Steps&) {
      gather<<<blocks_for(problem.count, last_pass_threads), last_pass_threads, 0, device.stream()>>>(
          buffers[SortProblem::payload_input].as<Bits>(), buffers[SortProblem::indices].as<std::uint32_t>(),
          buffers[SortProblem::payload_output].as<Bits>(), problem.count);
    }};
  });
}

}  // namespace gx::primitives
