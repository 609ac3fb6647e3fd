// The tree again, but inside a warp it runs in registers. One barrier is left, where the warps pool their
// totals.
#include "compute/labs/primitives/cuda/device_level.cuh"
#include "compute/labs/primitives/cuda/warp.cuh"

namespace gx::primitives {
namespace {

template <class Op>
__global__ void reduce_shuffles(DeviceLevel<Op> level) {
  __shared__ typename Op::Partial warp_totals[warp_size];
  const auto own_warp = warp_total<Op>(level.fold(level.begin()));
  if (lane_id() == 0) warp_totals[warp_id()] = own_warp;
  __syncthreads();
  if (warp_id() > 0) return;
  const auto total =
      warp_total<Op>(lane_id() < blockDim.x / warp_size ? warp_totals[lane_id()] : Op::identity());
  if (lane_id() == 0) level.store(blockIdx.x, total);
}

Launch prepare(CudaDevice& device, const ReduceProblem& problem, Buffers& buffers) {
  return visit_operator(problem, [&]<class Op>(Op) {
    return reduce_in_levels(problem, buffers, plain_shape(problem), [&](const Level& level) {
      reduce_shuffles<<<level.blocks, level.threads, 0, device.stream()>>>(DeviceLevel<Op>(level));
    });
  });
}

}  // namespace

Kernel cuda_reduce_shuffles() {
  return make_kernel(prepare,
                     {.experiment = "reduce",
                      .name = "shuffles",
                      .idea = "Warps total their values in registers, so a block needs only one barrier."});
}

}  // namespace gx::primitives
