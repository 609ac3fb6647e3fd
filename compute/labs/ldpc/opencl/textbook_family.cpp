// Runs the textbook encoders on a problem's buffers, a slice of the batch at a time.
#include "compute/backends/opencl/opencl_device.h"
#include "compute/labs/ldpc/problem.h"
#include "compute/labs/ldpc/rungs.h"

namespace gx::ldpc {
namespace {

constexpr const char* bytes_source = "compute/labs/ldpc/opencl/bytes.cl";
constexpr const char* packed_source = "compute/labs/ldpc/opencl/packed.cl";

Launch prepare_bytes(OpenClDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  return {[&, kernel = device.kernel(bytes_source, "encode")](Steps& steps) {
    const PackedCode& code = problem.packed;
    const Buffer& schedule = buffers[EncodeProblem::schedule];  // both the starts and the terms
    steps.in_slices(problem.blocks, bytes_slowness * encoding_work(code), [&](Index first, Index count) {
      device.launch(kernel, {count, std::min<Index>(128, device.group_size())}, buffers[EncodeProblem::input],
                    buffers[EncodeProblem::output], first, schedule, schedule, code.zc, code.message_columns,
                    code.columns, cl::Local(Index{code.columns} * code.zc));
    });
  }};
}

Launch prepare_packed(OpenClDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  return {[&, kernel = device.kernel(packed_source, "encode")](Steps& steps) {
    const PackedCode& code = problem.packed;
    const Buffer& schedule = buffers[EncodeProblem::schedule];
    // 96 work-items need under 32 KiB of local memory, which OpenCL promises.
    const Index per_group = std::min<Index>(96, device.group_size()) / code.column_words;
    const Index shared_words = per_group * (code.columns * code.column_words + 1);
    steps.in_slices(problem.blocks, encoding_work(code), [&](Index first, Index count) {
      device.launch(kernel, {divide_up(count, per_group), per_group * code.column_words},
                    buffers[EncodeProblem::input], buffers[EncodeProblem::output], first, first + count,
                    schedule, schedule, code.zc, code.message_columns, code.columns,
                    cl::Local(shared_words * sizeof(cl_uint)));
    });
  }};
}

}  // namespace

Kernels opencl_textbook_family() {
  return {make_kernel(prepare_bytes, bytes_info(bytes_source)),
          make_kernel(prepare_packed,
                      textbook_info("packed", "32 bits to a word, with rotations as shifts in local memory.",
                                    packed_source))};
}

}  // namespace gx::ldpc
