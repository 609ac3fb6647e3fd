#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/ldpc/problem.h"

namespace gx::ldpc {
namespace {

Launch prepare(OpenClDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  return {[&, kernel = device.kernel("compute/labs/ldpc/opencl/bytes.cl", "encode")](Steps& steps) {
    const PackedCode& code = problem.packed;
    steps.in_slices(problem.blocks, 30 * encoding_work(code), [&](Index first, Index count) {
      device.launch(kernel, {count, std::min<Index>(128, device.group_size())}, code,
                    buffers[EncodeProblem::schedule], buffers[EncodeProblem::input],
                    buffers[EncodeProblem::output], first, cl::Local(Index{code.columns} * code.zc));
    });
  }};
}

}  // namespace

Kernel opencl_bytes() {
  return make_kernel(prepare, {.experiment = "ldpc-encode",
                               .name = "bytes",
                               .idea = "A byte for each bit, so that a rotation is just an index.",
                               .limit = packed_only,
                               .main_source = "compute/labs/ldpc/byte_bits.h"});
}

}  // namespace gx::ldpc
