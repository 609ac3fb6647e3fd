// The tree's own kernel, launched with only as many groups as fill the device. Each item then folds
// hundreds of elements before its first barrier, and the tree's cost all but vanishes.
#include "compute/labs/primitives/opencl/reduce_level.h"

namespace gx::primitives {
namespace {

Launch prepare(OpenClDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  const auto threads = static_cast<int>(device.group_size());
  const LevelShape shape = long_shape(problem, device, threads, 8 * threads);
  return reduce_in_levels(problem, buffers, shape, tree_launcher(device, problem));
}

}  // namespace

Kernel opencl_reduce_long_stretches() {
  return make_kernel(prepare,
                     {.experiment = "reduce",
                      .name = "long-stretches",
                      .idea = "The same tree, after each work-item has folded many elements by itself.",
                      .limit = only_at(Scope::device),
                      .main_source = "compute/labs/primitives/opencl/reduce_long_stretches.cpp"});
}

}  // namespace gx::primitives
