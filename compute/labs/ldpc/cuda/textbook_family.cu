// Runs the textbook encoders on a problem's buffers, a slice of the batch at a time.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/ldpc/problem.h"
#include "compute/labs/ldpc/rungs.h"

namespace gx::ldpc {
namespace {

namespace bytes {
#include "compute/labs/ldpc/cuda/bytes.cu"
}
namespace packed {
#include "compute/labs/ldpc/cuda/packed.cu"
}

template <auto encode_all, int slowness = 1>
Launch prepare(CudaDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  return {[&](Steps& steps) {
    const PackedCode& code = problem.packed;
    const auto* schedule = buffers[EncodeProblem::schedule].as<unsigned>();  // both the starts and the terms
    steps.in_slices(problem.blocks, slowness * encoding_work(code), [&](Index first, Index count) {
      encode_all(buffers[EncodeProblem::input].as<unsigned>() + first * code.message_words,
                 buffers[EncodeProblem::output].as<unsigned>() + first * code.codeword_words, count, schedule,
                 schedule, code.zc, code.message_columns, code.columns, device.stream());
    });
  }};
}

}  // namespace

Kernels cuda_textbook_family() {
  return {
      make_kernel(prepare<bytes::encode_all, bytes_slowness>, bytes_info("compute/labs/ldpc/cuda/bytes.cu")),
      make_kernel(
          prepare<packed::encode_all>,
          textbook_info("packed", "32 bits to a word, with rotations as funnel shifts in shared memory.",
                        "compute/labs/ldpc/cuda/packed.cu"))};
}

}  // namespace gx::ldpc
