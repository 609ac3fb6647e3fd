#include "compute/labs/ldpc/parity_check.h"

#include <fmt/format.h>

#include <numeric>

#include "compute/core/compare_each.h"
#include "compute/core/text.h"

namespace gx::ldpc {

Bits unpack(const Array& packed, Index block, bool from_the_top) {
  const Index width = packed.columns() * size_of(packed.type());
  const Array row = packed.row(block);
  const auto* bytes = row.data<std::uint8_t>();
  Bits bits(8 * width);
  std::uint8_t* out = bits.data();
  for (Index byte = 0; byte < width; ++byte) {
    const unsigned value = bytes[byte];
    for (unsigned bit = 0; bit < 8; ++bit) out[8 * byte + bit] = value >> (from_the_top ? 7 - bit : bit) & 1;
  }
  return bits;
}

Bits syndrome(const Code& code, const Bits& codeword, int rows) {
  const Index zc = code.zc;
  Bits sums(rows * zc);
  for (int row = 0; row < rows; ++row) {
    std::uint8_t* sum = &sums[row * zc];
    for (const Edge edge : code.rows[row]) {
      const std::uint8_t* column = &codeword[edge.column * zc];
      for (Index i = 0; i < zc - edge.shift; ++i) sum[i] ^= column[i + edge.shift];
      for (Index i = zc - edge.shift; i < zc; ++i) sum[i] ^= column[i + edge.shift - zc];
    }
  }
  return sums;
}

Index count_faults(const Code& code, const Bits& message, Bits sent) {
  const Index set_padding = std::accumulate(sent.begin() + code.codeword_bits(), sent.end(), 0);
  sent.insert(sent.begin(), message.begin(), message.begin() + Index{Code::punctured_columns} * code.zc);
  const Index changed_message = std::inner_product(message.begin(), message.begin() + code.message_bits(),
                                                   sent.begin(), 0, std::plus<>(), std::bit_xor<>());
  const Bits failed = syndrome(code, sent, static_cast<int>(code.rows.size()));
  const bool only_bits = std::accumulate(sent.begin(), sent.end(), 0, std::bit_or<>()) <= 1;
  return set_padding + changed_message + std::accumulate(failed.begin(), failed.end(), 0) +
         (only_bits ? 0 : 1);
}

Verdict check_blocks(const Code& code, Index blocks, const std::function<Index(Index block)>& faults_in,
                     const std::stop_token& stop) {
  const auto compare = [&](Comparison& tally, Index block) { tally.add(block, faults_in(block), 0); };
  const auto checks = static_cast<double>(blocks * std::ssize(code.rows) * code.zc);
  return compare_each(blocks, 64, stop, compare)
      .verdict(fmt::format("the message and all {} parity checks", format_count(checks)),
               "the number of faults in block");
}

Verdict check_codewords(const Code& code, const Array& messages, const Array& codewords,
                        const std::stop_token& stop) {
  return check_blocks(
      code, messages.rows(),
      [&](Index block) { return count_faults(code, unpack(messages, block), unpack(codewords, block)); },
      stop);
}

}  // namespace gx::ldpc
