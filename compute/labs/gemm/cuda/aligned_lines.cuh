// Tensor-core kernels fetch 16 bytes at a time, so each line of A and B must start on such a boundary.
// An operand whose leading dimension breaks that is first copied to scratch, within the kernel's time.
#pragma once

#include "compute/backends/cuda/launch.cuh"
#include "compute/backends/cuda/vector.cuh"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {
namespace {  // files that are built for different GPUs must each launch their own copy

using Eight = Vector<Bits16>;

struct LineCopy {
  MatrixAt<const Bits16> from{};
  Eight* to = nullptr;
};

/// A thread for each 16 bytes of the copy. The grid's y picks the operand.
__global__ void spread_lines(LineCopy first, LineCopy second) {
  let_next_kernel_start();
  const auto [from, to] = blockIdx.y == 0 ? first : second;
  const Index per_line = divide_up(from.line_length(), Eight::length);
  const Index own = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (own >= from.lines() * per_line) return;
  const Index line = own / per_line;
  const Index start = (own - line * per_line) * Eight::length;
  Eight eight{};
  for (int i = 0; i < Eight::length; ++i) {
    if (start + i < from.line_length()) eight.items[i] = from.data[line * from.ld + start + i];
  }
  to[own] = eight;
}

class AlignedOperands {
 public:
  AlignedOperands(CudaDevice& device, const GemmProblem& problem, Buffers& buffers)
      : device_(device), problem_(problem), whole_(whole_call(problem, buffers)) {
    BlasCall& call = whole_.call;
    // A vector is one line, whichever way it stands, and then its leading dimension does not matter.
    if (call.lda == 1) call.transpose_first = !call.transpose_first;
    if (call.ldb == 1) call.transpose_second = !call.transpose_second;
    first_ = align(call.first(), whole_.first, call.lda, buffers);
    second_ = align(call.second(), whole_.second, call.ldb, buffers);
  }

  [[nodiscard]] bool are_copied() const { return eights_ > 0; }

  [[nodiscard]] Launch launch(const std::function<void(const Product<Bits16>&)>& multiply) const {
    Launch launch =
        launch_each(parts_of(whole_, device_, 0.125),
                    [multiply, &problem = problem_](const Part& part) { multiply({problem, part}); });
    if (!are_copied()) return launch;
    launch.run = [*this, run = launch.run](Steps& steps) {
      spread_lines<<<dim3(blocks_for(eights_, 256), 2), 256, 0, device_.stream()>>>(first_, second_);
      run(steps);
    };
    return launch;
  }

 private:
  LineCopy align(const Matrix& matrix, Place& place, Index& ld, Buffers& buffers) {
    if (ld % Eight::length == 0) return {};
    const Index per_line = divide_up(matrix.line_length(), Eight::length);
    ld = per_line * Eight::length;
    // A lone line is aligned, but may end inside its last 16 bytes.
    if (matrix.lines() == 1 && matrix.line_length() == ld) return {};
    eights_ = std::max(eights_, matrix.lines() * per_line);
    const Place from = std::exchange(place, {&buffers.scratch(matrix.lines() * per_line * sizeof(Eight))});
    return {{matrix, from.as<Bits16>()}, place.buffer->as<Eight>()};
  }

  CudaDevice& device_;
  const GemmProblem& problem_;
  Part whole_;
  Index eights_ = 0;
  LineCopy first_;
  LineCopy second_;
};

}  // namespace
}  // namespace gx::gemm
