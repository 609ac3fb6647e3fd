// A long product is launched in parts, each a rectangle of C, so that Stop gets through.
#pragma once

#include "compute/core/kernel.h"
#include "compute/labs/gemm/problem.h"

namespace gx::gemm {

/// Where a matrix starts. The offset counts elements.
struct Place {
  const Buffer* buffer = nullptr;
  Index offset = 0;

  template <class T>
  [[nodiscard]] T* as() const {
    return buffer->as<T>() + offset;
  }
};

struct Part {
  BlasCall call;
  Place first;
  Place second;
  Place result;
  /// The result's.
  ElementType type = ElementType::f32;
};

/// The problem's whole call, on the buffers that it declared.
Part whole_call(const GemmProblem& problem, const Buffers& buffers);
/// `slowdown` is how many times as long as a tuned f32 kernel this one takes, roughly.
std::vector<Part> parts_of(const Part& whole, const Device& device, double slowdown);
/// With a checkpoint between them.
Launch launch_each(std::vector<Part> parts, std::function<void(const Part&)> launch);

/// For KernelInfo::limit: what our own kernels take. That is any type as wide as `like`, or else any at all.
std::function<std::string(const Problem&)> own_kernel_limit(std::optional<Precision> like = {});
/// The same for those that split an f32 into parts.
std::string split_limit(const Problem& problem);

}  // namespace gx::gemm
