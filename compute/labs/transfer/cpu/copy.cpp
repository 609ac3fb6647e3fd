// The CPU's "device" memory is the host's, so every direction is the same memcpy.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/core/host_memory.h"
#include "compute/labs/transfer/problem.h"

namespace gx::transfer {
namespace {

Launch prepare(CpuDevice& /*device*/, const TransferProblem& problem, Buffers& buffers) {
  return {[&](Steps&) {
    copy_on_host(buffers[TransferProblem::target].as(), buffers[TransferProblem::source].as(), problem.bytes);
  }};
}

}  // namespace

Kernel cpu_copy() {
  return make_kernel(prepare, {.experiment = "transfer",
                               .name = "memcpy",
                               .idea = "The C library's copy, on every core.",
                               .is_library = true});
}

}  // namespace gx::transfer
