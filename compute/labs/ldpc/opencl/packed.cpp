#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/ldpc/problem.h"

namespace gx::ldpc {
namespace {

Launch prepare(OpenClDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  const PackedCode code = problem.packed;
  // 96 work-items need under 32 KiB of local memory, which OpenCL promises.
  const Index blocks_per_group = std::min<Index>(96, device.group_size()) / code.column_words;
  const cl::LocalSpaceArg shared = cl::Local(blocks_per_group * working_words(code) * sizeof(cl_uint));
  const cl::Kernel kernel = device.kernel("compute/labs/ldpc/opencl/packed.cl", "encode");
  const auto encode_slice = [=, &device, &buffers](Index first, Index count) {
    device.launch(kernel, Grid{divide_up(count, blocks_per_group), blocks_per_group * code.column_words},
                  code, buffers[EncodeProblem::schedule], buffers[EncodeProblem::input],
                  buffers[EncodeProblem::output], first, first + count, shared);
  };
  return {[=, &problem](Steps& steps) {
    steps.in_slices(problem.blocks, encoding_work(problem.packed), encode_slice);
  }};
}

}  // namespace

Kernel opencl_packed() {
  return make_kernel(prepare, {.experiment = "ldpc-encode",
                               .name = "packed",
                               .idea = "32 bits to a word, with rotations as shifts in local memory.",
                               .limit = packed_only});
}

}  // namespace gx::ldpc
