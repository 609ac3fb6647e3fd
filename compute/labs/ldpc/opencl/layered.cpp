#include "compute/labs/ldpc/link.h"
#include "compute/labs/ldpc/opencl/launcher.h"

namespace gx::ldpc {
namespace {

Launch prepare(OpenClDevice& device, const DecodeProblem& problem, Buffers& buffers) {
  const auto launch = [&, kernel = device.kernel("compute/labs/ldpc/opencl/layered.cl", "decode")](
                          const Decoding& code, Index first, Index count, const Buffer& beliefs,
                          const Buffer& check_messages) {
    device.launch(kernel, {count, std::min<Index>(128, device.group_size())}, code,
                  buffers[DecodeProblem::graph], buffers[DecodeProblem::soft],
                  buffers[DecodeProblem::decoded], buffers[DecodeProblem::iterations_used], beliefs,
                  check_messages, first);
  };
  return within_link<OpenClLauncher>(device, problem, buffers, layered_run(problem, device, buffers, launch));
}

}  // namespace

Kernel opencl_layered() { return make_kernel(prepare, layered_info()); }

}  // namespace gx::ldpc
