#include "compute/labs/primitives/opencl/reduce_level.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return reduce_in_levels(problem, buffers, plain_shape(problem, static_cast<int>(device.group_size())),
                          tree_launcher(device, problem));
}

}  // namespace

Kernel opencl_reduce_tree() { return make_kernel(prepare, tree_info()); }

}  // namespace gx::primitives
