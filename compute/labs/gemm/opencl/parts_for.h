#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/gemm/library.h"
#include "compute/labs/gemm/rungs.h"

namespace gx::gemm {

/// The parts that a rung is launched in. Throws Unsupported if the device's work-groups are too small for it.
inline std::vector<Part> parts_for(const Rung& rung, const Tiling& tiling, const OpenClDevice& device,
                                   const GemmProblem& problem, const Buffers& buffers) {
  if (device.group_size() < tiling.threads())
    throw Unsupported(fmt::format("this kernel needs work-groups of {} items", tiling.threads()));
  // A CPU runs these kernels far below its own best speed.
  const double on_cpu = rung.slowdown > 1 ? 100 : opencl_cpu_slowdown;
  return parts_of(whole_call(problem, buffers), device, device.info().is_gpu ? rung.slowdown : on_cpu);
}

}  // namespace gx::gemm
