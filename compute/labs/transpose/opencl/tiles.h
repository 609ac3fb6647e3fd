#pragma once

#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/transpose/problem.h"
#include "compute/labs/transpose/tile_shape.h"

namespace gx::transpose {

template <const TileShape& shape>
Launch prepare_tiles(OpenClDevice& device, const TransposeProblem& problem, Buffers& buffers) {
  if (device.group_size() < shape.side)
    throw Unsupported(fmt::format("this kernel needs work-groups of {} items", shape.side));
  const cl::Kernel kernel = device.kernel(
      "compute/labs/transpose/opencl/tiles.cl", "transpose_tiles",
      fmt::format("-DT={} -DSIDE={} -DPITCH={}", opencl_name(problem.type), shape.side, shape.pitch));
  return {[&, kernel](Steps&) {
    device.launch(kernel, {problem.tiles(shape.side), device.group_size()}, buffers[TransposeProblem::input],
                  buffers[TransposeProblem::output], problem.rows, problem.columns);
  }};
}

}  // namespace gx::transpose
