// What the three libraries have in common: each gets the same column-major call, by the same route.
#pragma once

#include "compute/labs/gemm/parts.h"

namespace gx::gemm {

struct Library {
  std::function<void(const Part&)> multiply;
  /// Writes the transpose of a column-major matrix, as another whose leading dimension is `to_ld`.
  std::function<void(const Matrix& matrix, const Buffer& from, const Buffer& to, Index to_ld)> transpose;
};

/// For CLBlast and our top rung where OpenCL runs on a CPU. CLBlast loses half its speed on much smaller
/// parts.
constexpr double opencl_cpu_slowdown = 8;

/// The parts of the call. On the route that transposes first, they work on copies in scratch.
std::vector<Part> library_parts(const GemmProblem& problem, const Device& device, Buffers& buffers);
Launch library_launch(const GemmProblem& problem, const Buffers& buffers, const std::vector<Part>& parts,
                      const Library& library);

/// For KernelInfo::limit.
std::string f32_or_f64(const Problem& problem);

}  // namespace gx::gemm
