#include <fmt/format.h>

#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/arithmetic/problem.h"

namespace gx::arithmetic {
namespace {

Launch prepare(OpenClDevice& device, const ChainsProblem& problem, Buffers& buffers) {
  const Index lanes = device.info().is_gpu ? 1 : 64 / size_of(problem.type);
  const std::string options = fmt::format("-DVECTOR={}{} -DSTEPS={}", opencl_name(problem.type),
                                          lanes > 1 ? std::to_string(lanes) : "", ChainsProblem::steps);
  const Index group_size = std::min(device.group_size(), 128 / lanes);
  const Grid grid{problem.count / (8 * lanes * group_size), group_size};
  return {
      [&, grid,
       kernel = device.kernel("compute/labs/arithmetic/opencl/chains.cl", "multiply_add", options)](Steps&) {
        device.launch(kernel, grid, buffers[ChainsProblem::input], buffers[ChainsProblem::output],
                      static_cast<float>(problem.factor));
      }};
}

}  // namespace

Kernel opencl_chains() {
  return make_kernel(
      prepare,
      {.experiment = "arithmetic", .name = "chains", .idea = "Eight values or vectors to a work-item."});
}

}  // namespace gx::arithmetic
