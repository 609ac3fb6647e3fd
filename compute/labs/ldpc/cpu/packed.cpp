#include "compute/labs/ldpc/cpu/launcher.h"
#include "compute/labs/ldpc/encode_block.h"

namespace gx::ldpc {
namespace {

[[gnu::flatten]] GX_VECTOR_CLONES void encode_one(PackedCode code, Packing packing, const uint32_t* schedule,
                                                  const Buffer& input, const Buffer& output, Index block) {
  if (packing == in_words) {
    return encode_block(code, schedule, input.as<uint32_t>() + block * code.message_words,
                        output.as<uint32_t>() + block * code.codeword_words);
  }
  std::array<uint32_t, std::size_t{22} * 12> message{};
  std::array<uint32_t, std::size_t{66} * 12> codeword{};
  for (int word = 0; word < code.message_words; ++word) {
    const uint32_t bits = segment_word(code, input.as<uint8_t>() + block * segment_bytes(code), word);
    message[word] = packing == as_oai ? reverse_each_byte(bits) : bits;
  }
  encode_block(code, schedule, message.data(), codeword.data());
  for (int word = 0; word < code.codeword_words; ++word)
    spread_word(code, output.as<uint8_t>() + block * sent_bits(code), word, codeword[word]);
}

}  // namespace

void CpuLauncher::encode(Packing packing, const Buffer& input, const Buffer& output, Index first,
                         Index count) const {
  const auto encode_at = [&](Index block) {
    encode_one(code_, packing, schedule_.data(), input, output, block);
  };
  // One of a base station's calls stays on its own thread, and away from OpenMP, which allocates.
  if (count <= BridgeProblem::segments_per_call) {
    for (Index block = first; block < first + count; ++block) encode_at(block);
    return;
  }
#pragma omp parallel for
  for (Index block = first; block < first + count; ++block) encode_at(block);
}

Kernel cpu_packed() {
  return make_kernel(prepare_words<CpuLauncher>,
                     words_info("packed", "32 bits to a word, with the blocks shared among the cores.",
                                CpuLauncher::encoder_source));
}

}  // namespace gx::ldpc
