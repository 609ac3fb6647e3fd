#include "compute/labs/ldpc/messages.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/parameter_specs.h"
#include "compute/core/random.h"
#include "compute/labs/ldpc/bridge_steps.h"
#include "compute/labs/ldpc/encode_block.h"

namespace gx::ldpc {

ParameterSpec base_graph_parameter() {
  return {
      .name = "bg",
      .label = "Base graph",
      .initial = "1",
      .help = "Graph 1 is for long messages and high rates; graph 2 for short ones and rates down to 1/5.",
      .choices = {"1", "2"},
      .resets = {"parity_rows"}};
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

ParameterSpec parity_rows_parameter() {
  return integer_parameter(
      "parity_rows", "Parity rows",
      "The rows of the base graph in use, each with a column of parity that is sent. Fewer "
      "give a higher rate. All, unless given.",
      {.range = {4, 46}, .slider = {4, 46}});
}

Code code_of(const Parameters& parameters) {
  return {static_cast<int>(parameters.integer("bg")), static_cast<int>(parameters.integer("zc"))};
}

int parity_rows_of(const Parameters& parameters) {
  const Code code = code_of(parameters);
  const Index rows =
      parameters.has("parity_rows") ? parameters.integer("parity_rows") : std::ssize(code.rows);
  if (rows <= std::ssize(code.rows)) return static_cast<int>(rows);
  throw InputError(
      fmt::format("parity_rows cannot be {}; base graph {} has {}", rows, code.bg, code.rows.size()),
      "parity_rows");
}

Array bits_of(const Data& data) {
  if (!data.columns.empty()) return data.numbers;
  return tabulate<std::uint8_t>({4 * data.numbers.size()}, {}, [&](Index i) {
    return data.numbers.data<std::uint8_t>()[i / 4] >> (3 - i % 4) & 1;
  });
}

Array messages_from(const Data& message, const Code& code) {
  const int words = packed_code(code).message_words;
  const int bits = code.message_bits();
  const bool in_hex = message.columns.empty();
  Array given = bits_of(message);
  // MATLAB has a block in each column.
  if (given.rows() == bits && given.columns() > 1 && given.columns() != bits) given = given.transposed();
  const Index per_block = !in_hex                                  ? bits
                          : given.size() == 4 * divide_up(bits, 4) ? given.size()
                                                                   : 8 * divide_up(bits, 8);
  if (given.size() == 0 || given.size() % per_block != 0) {
    throw InputError(
        fmt::format("message has {} {}, but a block of bg={} zc={} takes {}", message.numbers.size(),
                    in_hex ? "hex digits" : "bits", code.bg, code.zc,
                    in_hex ? fmt::format("{} ({} bits)", per_block / 4, bits) : fmt::to_string(bits)),
        "message");
  }
  Array packed(ElementType::u32, {given.size() / per_block, words});
  std::fill_n(packed.writable<std::uint32_t>(), packed.size(), 0);
  for (Index block = 0; block < packed.rows(); ++block) {
    for (Index bit = 0; bit < per_block; ++bit) {
      if (given.data<std::uint8_t>()[block * per_block + bit] == 0) continue;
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

void pack_from_the_top(std::span<const std::uint8_t> bits, std::uint8_t* bytes) {
  std::fill_n(bytes, divide_up(std::ssize(bits), 8), 0);
  for (std::size_t i = 0; i < bits.size(); ++i) bytes[i / 8] |= bits[i] << (7 - i % 8);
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
