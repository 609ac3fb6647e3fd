// The host's side is pinned memory, which the GPU reaches without the driver's staging. The copy engine can
// fetch it, or a kernel can read and write it in place, across the bus. Filling that memory stands for the
// program's own work on its data, which the plain copy leaves out too.
#include "compute/backends/cuda/pinned.h"
#include "compute/core/host_memory.h"
#include "compute/labs/transfer/problem.h"

namespace gx::transfer {
namespace {

constexpr int block_size = 256;

__global__ void copy_bytes(char* target, const char* source, Index bytes) {
  const Index first = (Index{blockIdx.x} * block_size + threadIdx.x) * sizeof(uint4);
  if (first + Index{sizeof(uint4)} <= bytes) {
    *reinterpret_cast<uint4*>(target + first) = *reinterpret_cast<const uint4*>(source + first);
  } else {
    for (Index i = first; i < bytes; ++i) target[i] = source[i];
  }
}

void by_copy_engine(char* target, const char* source, Index bytes, cudaStream_t stream) {
  GX_CUDA(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream));
}

void by_kernel(char* target, const char* source, Index bytes, cudaStream_t stream) {
  copy_bytes<<<blocks_for(bytes, block_size * sizeof(uint4)), block_size, 0, stream>>>(target, source, bytes);
}

template <auto copy>
Launch prepare(CudaDevice& device, const TransferProblem& problem, Buffers& buffers) {
  const auto pinned = std::make_shared<Buffer>(allocate_pinned(problem.bytes));
  char* source = buffers[TransferProblem::source].as<char>();
  char* target = buffers[TransferProblem::target].as<char>();
  const Index bytes = problem.bytes;
  const cudaStream_t stream = device.stream();
  Launch launch;
  if (problem.direction == Direction::upload) {
    launch.before = [=](Steps&) { copy_on_host(pinned->as(), source, bytes); };
    launch.run = [=](Steps&) { copy(target, pinned->as<char>(), bytes, stream); };
  } else {
    launch.before = [=](Steps&) { fill_on_host(*pinned, 0); };
    launch.run = [=](Steps&) { copy(pinned->as<char>(), source, bytes, stream); };
    launch.after = [=](Steps&) { copy_on_host(target, pinned->as(), bytes); };
  }
  return launch;
}

KernelInfo method(const char* name, const char* idea) {
  return {.experiment = "transfer", .name = name, .idea = idea, .limit = needs_the_host};
}

}  // namespace

Kernels cuda_pinned_family() {
  return {
      make_kernel(prepare<by_kernel>,
                  method("mapped", "A kernel reaches pinned host memory in place, across the bus.")),
      make_kernel(prepare<by_copy_engine>, method("pinned", "cudaMemcpy, with pinned memory on the host."))};
}

}  // namespace gx::transfer
