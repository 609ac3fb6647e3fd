// CUB's block and warp pieces take their shapes as template arguments, so each is compiled for every choice.
#pragma once

#include <type_traits>

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

/// Calls `function` with the first of the `choices` that is at least `value`, as a compile-time constant.
template <int... choices, class Function>
void visit_choice(int value, const Function& function) {
  const bool found = ((value <= choices && (function(std::integral_constant<int, choices>()), true)) || ...);
  if (!found) throw std::logic_error("that shape was not compiled");
}

template <class Function>
void visit_block_size(int block_size, const Function& function) {
  visit_choice<32, 64, 128, 256, 512, 1024>(block_size, function);
}

/// How a kernel's threads divide the input: each takes a run of neighbours.
struct Runs {
  explicit Runs(const ArrayProblem& problem)
      : count(problem.count),
        items(problem.items_per_thread),
        blocks(divide_up(count, Index{problem.block_size} * items)) {}

  __device__ Index thread() const { return Index{blockIdx.x} * blockDim.x + threadIdx.x; }
  __device__ Index begin() const { return thread() * items; }
  __device__ Index end() const { return min(count, begin() + items); }

  template <class Op>
  __device__ typename Op::Partial fold(Op op, const typename Op::Value* input) const {
    typename Op::Partial mine = op.identity();
    for (Index i = begin(); i < end(); ++i) mine = op(mine, Op::lift(input[i], i));
    return mine;
  }

  /// Scans this thread's run, given all that comes before it.
  template <class Op, class T>
  __device__ void scan(Op op, T before, const T* input, T* output, bool inclusive) const {
    for (Index i = begin(); i < end(); ++i) {
      const T next = op(before, input[i]);
      output[i] = inclusive ? next : before;
      before = next;
    }
  }

  Index count;
  int items;
  Index blocks;
};

}  // namespace gx::primitives
