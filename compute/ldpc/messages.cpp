#include "compute/ldpc/messages.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/ldpc/bridge_steps.h"
#include "compute/ldpc/cpu/encode_block.h"

namespace gx::ldpc {

ParameterSpec base_graph_parameter() {
  return {
      .name = "bg",
      .label = "Base graph",
      .initial = "1",
      .help = "Graph 1 is for long messages and high rates; graph 2 for short ones and rates down to 1/5.",
      .choices = {"1", "2"}};
}

ParameterSpec lifting_size_parameter() {
  std::vector<std::string> sizes;
  for (const int size : lifting_sizes()) sizes.push_back(std::to_string(size));
  return {.name = "zc",
          .label = "Lifting size",
          .initial = "384",
          .unit = "bits",
          .help = "The bits that each column of the base graph stands for.",
          .choices = sizes};
}

Code code_of(const Parameters& parameters) {
  return {static_cast<int>(parameters.integer("bg")), static_cast<int>(parameters.integer("zc"))};
}

Array messages_from_hex(const Array& digits, const Code& code) {
  const int words = packed_code(code).message_words;
  const int bits = code.message_bits();
  const Index per_block = digits.size() == divide_up(bits, 4) ? digits.size() : 2 * divide_up(bits, 8);
  if (digits.size() == 0 || digits.size() % per_block != 0) {
    throw InputError(fmt::format("message has {} hex digits, but a block of bg={} zc={} takes {} ({} bits)",
                                 digits.size(), code.bg, code.zc, per_block, bits),
                     "message");
  }
  Array packed(ElementType::u32, {digits.size() / per_block, words});
  std::fill_n(packed.writable<std::uint32_t>(), packed.size(), 0);
  for (Index block = 0; block < packed.rows(); ++block) {
    for (Index bit = 0; bit < 4 * per_block; ++bit) {
      if ((digits.data<std::uint8_t>()[block * per_block + bit / 4] >> (3 - bit % 4) & 1) == 0) continue;
      if (bit >= bits) {
        throw InputError(
            fmt::format("message: block {} has a one after its {} bits; pad it with zeros", block + 1, bits),
            "message");
      }
      packed.writable<std::uint32_t>()[block * words + bit / 32] |= 1U << bit % 32;
    }
  }
  return packed;
}

Array random_messages(const Code& code, Index blocks, Index seed, const std::stop_token& stop) {
  const int words = packed_code(code).message_words;
  const Random random(seed, 0);
  return tabulate<std::uint32_t>({blocks, words}, stop, [&](Index i) {
    return low_bits(random.bits(i), code.message_bits() - 32 * static_cast<int>(i % words));
  });
}

Array to_bytes(const Array& packed, int bits) {
  const Index width = divide_up(bits, 8);
  return tabulate<std::uint8_t>({packed.rows(), width}, {}, [&](Index i) {
    return reverse_each_byte(packed.data<std::uint8_t>()[i / width * 4 * packed.columns() + i % width]);
  });
}

std::vector<std::uint8_t> whole_codeword(const Code& code, const Array& messages, const Array& codewords) {
  const Index punctured = Index{Code::punctured_columns} * code.zc;
  std::vector<std::uint8_t> bits(punctured + code.codeword_bits());
  for (Index i = 0; i < std::ssize(bits); ++i)
    bits[i] = (i < punctured ? bit_at(messages, 0, i) : bit_at(codewords, 0, i - punctured)) ? 1 : 0;
  return bits;
}

Array encode_on_host(const Code& code, const Array& messages) {
  const PackedCode packed = packed_code(code);
  const std::vector<std::uint32_t> schedule = encoding_schedule(code);
  Array codewords(ElementType::u32, {messages.rows(), packed.codeword_words});
  for_each_chunk(messages.rows(), 64, {}, [&](Index begin, Index end) {
    for (Index block = begin; block < end; ++block) {
      encode_block(packed, schedule.data(), messages.data<std::uint32_t>() + block * packed.message_words,
                   codewords.writable<std::uint32_t>() + block * packed.codeword_words);
    }
  });
  return codewords;
}

}  // namespace gx::ldpc
