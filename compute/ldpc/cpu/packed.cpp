// The GPU's arithmetic, 32 bits to a word, with a whole block for each core. Its columns stay in the
// first-level cache.
#include "compute/backends/cpu/cpu_device.h"
#include "compute/ldpc/packed_words.h"
#include "compute/ldpc/problem.h"

namespace gx::ldpc {
namespace {

GX_VECTOR_CLONES void encode_block(PackedCode code, const uint32_t* schedule, const uint32_t* message,
                                   uint32_t* codeword) {
  std::array<uint32_t, std::size_t{68} * 12> storage{};  // the most columns, by the most words
  uint32_t* columns = storage.data();
  for (int column = 0; column < code.columns; ++column) {
    for (int word = 0; word < code.column_words; ++word) {
      columns[column * code.column_words + word] = column < code.message_columns
                                                       ? message_word(code, message, column, word)
                                                       : parity_word(code, schedule, columns, column, word);
    }
  }
  for (int word = 0; word < code.codeword_words; ++word) codeword[word] = codeword_word(code, columns, word);
}

Launch prepare(CpuDevice& /*device*/, const EncodeProblem& problem, Buffers& buffers) {
  const auto encode_slice = [&, code = problem.packed](Index first, Index count) {
#pragma omp parallel for if (count > 4)
    for (Index block = first; block < first + count; ++block) {
      encode_block(code, buffers[EncodeProblem::schedule].as<uint32_t>(),
                   buffers[EncodeProblem::messages].as<uint32_t>() + block * code.message_words,
                   buffers[EncodeProblem::codewords].as<uint32_t>() + block * code.codeword_words);
    }
  };
  return {[=, &problem](Steps& steps) {
    steps.in_slices(problem.blocks, problem.work_per_block(), encode_slice);
  }};
}

}  // namespace

Kernel cpu_packed() {
  return make_kernel(prepare, {.experiment = "ldpc-encode",
                               .name = "packed",
                               .idea = "32 bits to a word, with the blocks shared among the cores."});
}

}  // namespace gx::ldpc
