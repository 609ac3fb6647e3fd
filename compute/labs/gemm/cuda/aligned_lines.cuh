// Tensor-core kernels fetch 16 bytes at a time, so each line of A and B must start on such a boundary.
// An operand whose leading dimension breaks that is first copied to scratch, within the kernel's time.
#pragma once

#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/gemm/product.h"

namespace gx::gemm {

static __global__ void spread_lines(Matrix matrix, const BFloat16* from, BFloat16* to, Index to_ld) {
  for (Index line = blockIdx.x; line < matrix.lines(); line += gridDim.x) {
    for (Index i = threadIdx.x; i < matrix.line_length(); i += blockDim.x)
      to[line * to_ld + i] = from[line * matrix.ld + i];
  }
}

static Launch launch_aligned(CudaDevice& device, const GemmProblem& problem, Buffers& buffers,
                             const std::function<void(const Product<BFloat16>&)>& multiply) {
  constexpr Index alignment = 16 / sizeof(BFloat16);
  std::vector<std::function<void()>> copies;
  const auto align = [&](const Matrix matrix, Place& place, Index& ld) {
    if (ld % alignment == 0) return;
    ld = divide_up(matrix.line_length(), alignment) * alignment;
    const Place from = std::exchange(place, {&buffers.scratch(matrix.lines() * ld * sizeof(BFloat16))});
    copies.emplace_back([=, &device] {
      spread_lines<<<16 * device.info().compute_units, 256, 0, device.stream()>>>(matrix, from.as<BFloat16>(),
                                                                                  place.as<BFloat16>(), ld);
    });
  };
  Part whole = whole_call(problem, buffers);
  align(whole.call.first(), whole.first, whole.call.lda);
  align(whole.call.second(), whole.second, whole.call.ldb);

  Launch launch = launch_each(parts_of(whole, device, 0.125),
                              [=, &problem](const Part& part) { multiply({problem, part}); });
  launch.run = [copies, run = launch.run](Steps& steps) {
    for (const auto& copy : copies) copy();
    run(steps);
  };
  return launch;
}

/// Calls `function` with two constants: whether the lines of A run along k, and whether those of B do.
auto visit_layouts(const Product<BFloat16>& product, const auto& function) {
  const auto with_a = [&](auto a_along_k) {
    return product.b.layout == Layout::column ? function(a_along_k, std::true_type())
                                              : function(a_along_k, std::false_type());
  };
  return product.a.layout == Layout::row ? with_a(std::true_type()) : with_a(std::false_type());
}

}  // namespace gx::gemm
