// A pass of the network in bitonic.h is a launch, with a thread for each comparison.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/primitives/bitonic.h"
#include "compute/labs/primitives/key_order.h"
#include "compute/labs/primitives/passes.h"

namespace gx::primitives {
namespace {

constexpr int block_size = 256;

template <class Bits>
__global__ void bitonic_pass(Pass pass, KeyOrder<Bits> order, const Bits* input, Bits* keys,
                             uint32_t* origins) {
  const Index item = Index{blockIdx.x} * block_size + threadIdx.x;
  if (item < pass.items) bitonic_step(pass, order.flip, order.is_float, input, keys, origins, item);
}

Launch prepare(CudaDevice& device, const SortProblem& problem, Buffers& buffers) {
  return visit_order(problem, [&]<class Bits>(KeyOrder<Bits> order) {
    return bitonic(problem, buffers, [=, &device, &buffers](const Pass& pass, const Buffer& origins) {
      bitonic_pass<<<blocks_for(pass.items, block_size), block_size, 0, device.stream()>>>(
          pass, order, buffers[SortProblem::input].as<Bits>(), buffers[SortProblem::output].as<Bits>(),
          origins.as<uint32_t>());
    });
  });
}

}  // namespace

Kernel cuda_sort_bitonic() { return make_kernel(prepare, bitonic_info()); }

}  // namespace gx::primitives
