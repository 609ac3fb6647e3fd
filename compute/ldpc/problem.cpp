#include "compute/ldpc/problem.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/random.h"
#include "compute/core/text.h"

namespace gx::ldpc {
namespace {

/// Hex is most significant bit first, and pads each block to a whole byte.
Array pack_hex(const Array& digits, const Code& code, int words) {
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

Hex unpack_hex(const Array& packed, int bits) {
  const Index width = divide_up(bits, 8);
  const Index words = packed.columns();
  return {tabulate<std::uint8_t>({packed.rows(), width}, {}, [&](Index i) {
    const std::uint32_t byte =
        packed.data<std::uint32_t>()[i / width * words + i % width / 4] >> (i % width % 4 * 8);
    std::uint32_t reversed = 0;
    for (int bit = 0; bit < 8; ++bit) reversed |= (byte >> bit & 1) << (7 - bit);
    return reversed;
  })};
}

}  // namespace

EncodeProblem::EncodeProblem(Parameters& parameters)
    : code(static_cast<int>(parameters.integer("bg")), static_cast<int>(parameters.integer("zc"))),
      packed(packed_code(code)),
      seed(parameters.integer("seed")) {
  if (parameters.has("message")) {
    given_messages = pack_hex(parameters.data("message").numbers, code, packed.message_words);
    parameters.derive("blocks", given_messages->rows(), "message");
    parameters.drop({"seed"});
  }
  blocks = parameters.integer("blocks");
}

std::string EncodeProblem::title() const {
  return fmt::format("LDPC encoding of {}, base graph {}, Zc {}",
                     counted(static_cast<double>(blocks), "block"), code.bg, code.zc);
}

std::vector<BufferSpec> EncodeProblem::buffers() const {
  const Shape message_shape{blocks, packed.message_words};
  const auto make_messages = [=, this](const std::stop_token& stop) {
    if (given_messages) return *given_messages;
    const Random random(seed, 0);
    return tabulate<std::uint32_t>(message_shape, stop, [&](Index i) {
      return low_bits(random.bits(i), code.message_bits() - 32 * static_cast<int>(i % packed.message_words));
    });
  };
  Array table = Array::of(encoding_schedule(code));
  return {{.type = ElementType::u32, .shape = message_shape, .make = make_messages},
          {.type = ElementType::u32, .shape = {blocks, packed.codeword_words}},
          {.type = ElementType::u32, .shape = table.shape(), .make = [table](const std::stop_token&) {
             return table;
           }}};
}

Cost EncodeProblem::cost() const {
  return {.bytes = static_cast<double>(blocks * 4 * (packed.message_words + packed.codeword_words)),
          .items = static_cast<double>(blocks * code.message_bits()),
          .item_rate = "b/s",
          .headline = Cost::Headline::items};
}

std::vector<Output> EncodeProblem::outputs(const Arrays& arrays) const {
  const auto hex = [this](const char* name, const Array& array, int bits) {
    return Output{name, blocks * divide_up(bits, 8), [=] { return unpack_hex(array, bits); }};
  };
  return {hex("codeword", arrays[codewords], code.codeword_bits()),
          hex("message", arrays[messages], code.message_bits())};
}

bool EncodeProblem::bit(const Arrays& arrays, Index block, int position) const {
  const int punctured_bits = Code::punctured_columns * code.zc;
  const Array& source = arrays[position < punctured_bits ? messages : codewords];
  const int place = position < punctured_bits ? position : position - punctured_bits;
  return (source.data<std::uint32_t>()[block * source.columns() + place / 32] >> place % 32 & 1) != 0;
}

}  // namespace gx::ldpc
