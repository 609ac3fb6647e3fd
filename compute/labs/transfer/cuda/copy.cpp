// The host's side is ordinary pageable memory, which the driver stages through a pinned buffer.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/transfer/problem.h"

namespace gx::transfer {
namespace {

cudaMemcpyKind kind_of(Direction direction) {
  if (direction == Direction::upload) return cudaMemcpyHostToDevice;
  return direction == Direction::download ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
}

Launch prepare(CudaDevice& device, const TransferProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    GX_CUDA(cudaMemcpyAsync(buffers[TransferProblem::target].as(), buffers[TransferProblem::source].as(),
                            problem.bytes, kind_of(problem.direction), device.stream()));
  }};
}

}  // namespace

Kernel cuda_copy() {
  return make_kernel(prepare, {.experiment = "transfer",
                               .name = "memcpy",
                               .idea = "cudaMemcpy, with pageable memory on the host.",
                               .is_library = true});
}

}  // namespace gx::transfer
