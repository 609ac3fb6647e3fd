// No thread waits for an atomic: the block halves its values in shared memory, with a barrier after
// each step. The active threads stay together at the front, so whole warps drop out and no two of a
// warp's threads meet in one bank.
#include "compute/labs/primitives/cuda/device_level.cuh"

namespace gx::primitives {
namespace {

template <class Op>
__global__ void reduce_tree(DeviceLevel<Op> level) {
  extern __shared__ std::uint64_t shared[];
  auto* tree = reinterpret_cast<typename Op::Partial*>(shared);
  const int thread = threadIdx.x;
  tree[thread] = level.fold(level.begin());
  __syncthreads();
  for (int half = blockDim.x / 2; half >= level.survivors; half /= 2) {
    if (thread < half) tree[thread] = Op()(tree[thread], tree[thread + half]);
    __syncthreads();
  }
  if (thread < level.survivors) level.store(Index{blockIdx.x} * level.survivors + thread, tree[thread]);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    return reduce_in_levels(problem, buffers, plain_shape(problem), [&](const Level& level) {
      reduce_tree<<<level.blocks, level.threads, level.threads * sizeof(typename Op::Partial),
                    device.stream()>>>(DeviceLevel<Op>(level));
    });
  });
}

}  // namespace

Kernel cuda_reduce_tree() { return make_kernel(prepare, tree_info()); }

}  // namespace gx::primitives
