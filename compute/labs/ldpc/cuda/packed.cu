// A thread owns one word of every column of one block, so a few threads encode a block and a thread
// block encodes several. All threads walk the same schedule, and the columns stay in shared memory.
#include "compute/backends/cuda/cuda_device.h"
#include "compute/labs/ldpc/packed_words.h"
#include "compute/labs/ldpc/problem.h"

namespace gx::ldpc {
namespace {

// Blocks past the batch's end repeat its last one and store nothing, so every thread reaches every barrier.
__global__ void encode(PackedCode code, const uint32_t* __restrict__ schedule,
                       const uint32_t* __restrict__ messages, uint32_t* __restrict__ codewords, Index first,
                       Index end) {
  extern __shared__ uint32_t shared[];
  uint32_t* columns = shared + threadIdx.y * working_words(code);
  const int word = threadIdx.x;
  const Index block = first + Index{blockIdx.x} * blockDim.y + threadIdx.y;
  const uint32_t* message = messages + min(block, end - 1) * code.message_words;

  int column = 0;
  for (; column < code.message_columns; ++column) {
    columns[column * code.column_words + word] = message_word(code, message, column, word);
  }
  for (; column < code.columns; ++column) {
    // Each core column feeds the next; the later ones need only the core.
    if (column <= code.message_columns + Code::core_rows) __syncthreads();
    columns[column * code.column_words + word] = parity_word(code, schedule, columns, column, word);
  }
  __syncthreads();

  if (block >= end) return;
  for (int i = word; i < code.codeword_words; i += code.column_words) {
    codewords[block * code.codeword_words + i] = codeword_word(code, columns, i);
  }
}

Launch prepare(CudaDevice& device, const EncodeProblem& problem, Buffers& buffers) {
  const PackedCode code = problem.packed;
  const dim3 threads(code.column_words, 96 / code.column_words);
  const auto shared_bytes = threads.y * working_words(code) * sizeof(uint32_t);
  const auto encode_slice = [=, &device, &buffers](Index first, Index count) {
    encode<<<blocks_for(count, threads.y), threads, shared_bytes, device.stream()>>>(
        code, buffers[EncodeProblem::schedule].as<uint32_t>(), buffers[EncodeProblem::input].as<uint32_t>(),
        buffers[EncodeProblem::output].as<uint32_t>(), first, first + count);
  };
  return {[=, &problem](Steps& steps) {
    steps.in_slices(problem.blocks, encoding_work(problem.packed), encode_slice);
  }};
}

}  // namespace

Kernel cuda_packed() {
  return make_kernel(prepare, {.experiment = "ldpc-encode",
                               .name = "packed",
                               .idea = "32 bits to a word, with rotations as funnel shifts in shared memory.",
                               .limit = packed_only});
}

}  // namespace gx::ldpc
