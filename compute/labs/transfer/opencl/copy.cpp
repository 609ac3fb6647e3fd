// OpenCL has a call for each direction. All three are queued, like a kernel.
#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/transfer/problem.h"

namespace gx::transfer {
namespace {

cl_int enqueue_copy(cl_command_queue queue, Direction direction, const Buffer& from, const Buffer& to) {
  const Index bytes = from.bytes();
  if (direction == Direction::upload) {
    return clEnqueueWriteBuffer(queue, memory_of(to), CL_FALSE, 0, bytes, from.as(), 0, nullptr, nullptr);
  }
  if (direction == Direction::download) {
    return clEnqueueReadBuffer(queue, memory_of(from), CL_FALSE, 0, bytes, to.as(), 0, nullptr, nullptr);
  }
  return clEnqueueCopyBuffer(queue, memory_of(from), memory_of(to), 0, 0, bytes, 0, nullptr, nullptr);
}

Launch prepare(OpenClDevice& device, const TransferProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    check_opencl(enqueue_copy(device.queue(), problem.direction, buffers[TransferProblem::source],
                              buffers[TransferProblem::target]),
                 "the copy");
  }};
}

}  // namespace

Kernel opencl_copy() {
  return make_kernel(prepare, {.experiment = "transfer",
                               .name = "copy",
                               .idea = "The driver's plain write, read or copy of a buffer.",
                               .is_library = true});
}

}  // namespace gx::transfer
