#pragma once

#include "compute/labs/primitives/levels.h"
#include "compute/labs/primitives/opencl/build_options.h"

namespace gx::primitives {

/// Builds the tree kernel, and returns the launch of one of its levels.
inline std::function<void(const Level&)> tree_launcher(OpenClDevice& device, const CombineProblem& problem) {
  const cl::Kernel kernel = device.kernel("compute/labs/primitives/opencl/reduce_tree.cl", "reduce_level",
                                          operator_options(problem));
  return [&device, kernel](const Level& level) {
    device.launch(kernel, Grid{level.blocks, level.threads}, cl_int{level.first ? 1 : 0}, *level.from,
                  *level.from, level.count, level.stretch, level.survivors, cl_int{level.last ? 1 : 0},
                  *level.to, *level.to);
  };
}

}  // namespace gx::primitives
