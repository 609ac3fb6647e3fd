// A codeword is right exactly when it begins with its message and satisfies every parity check. So the
// reference does not encode at all: it multiplies by the parity-check matrix, with a byte for each bit.
#include <fmt/format.h>

#include <numeric>

#include "compute/core/text.h"
#include "compute/ldpc/problem.h"

namespace gx::ldpc {
namespace {

using Bits = std::vector<std::uint8_t>;

Bits unpack(const Array& packed, Index block) {
  Bits bits(32 * packed.columns());
  const auto* words = packed.data<std::uint32_t>() + block * packed.columns();
  for (std::size_t word = 0; word < bits.size() / 32; ++word) {
    const std::uint32_t value = words[word];
    for (unsigned bit = 0; bit < 32; ++bit) bits[32 * word + bit] = (value & 1U << bit) != 0 ? 1 : 0;
  }
  return bits;
}

Index failed_checks(const Code& code, const Bits& codeword) {
  const std::ptrdiff_t zc = code.zc;
  Index failed = 0;
  for (const auto& row : code.rows) {
    Bits sums(zc);
    std::uint8_t* sum = sums.data();
    for (const Edge edge : row) {
      const std::uint8_t* column = &codeword[edge.column * zc];
      for (std::ptrdiff_t i = 0; i < zc - edge.shift; ++i) sum[i] ^= column[i + edge.shift];
      for (std::ptrdiff_t i = zc - edge.shift; i < zc; ++i) sum[i] ^= column[i + edge.shift - zc];
    }
    failed += std::accumulate(sums.begin(), sums.end(), 0);
  }
  return failed;
}

Index count_faults(const Code& code, const Bits& message, Bits sent) {
  const Index set_padding = std::accumulate(sent.begin() + code.codeword_bits(), sent.end(), 0);
  sent.insert(sent.begin(), message.begin(), message.begin() + Index{Code::punctured_columns} * code.zc);
  const Index changed_message = std::inner_product(message.begin(), message.begin() + code.message_bits(),
                                                   sent.begin(), 0, std::plus<>(), std::bit_xor<>());
  return set_padding + changed_message + failed_checks(code, sent);
}

}  // namespace

Checker EncodeProblem::make_checker(const Arrays& /*inputs*/, const std::stop_token& /*stop*/) const {
  return [this](const Arrays& arrays, Index /*sum_depth*/, const std::stop_token& stop) {
    const auto compare = [&](Comparison& comparison, Index begin, Index end) {
      for (Index block = begin; block < end; ++block) {
        comparison.add(
            block, count_faults(code, unpack(arrays[messages], block), unpack(arrays[codewords], block)), 0);
      }
    };
    const auto checks = static_cast<double>(blocks * std::ssize(code.rows) * code.zc);
    return compare_in_chunks(blocks, 64, stop, compare)
        .verdict(fmt::format("the message and all {} parity checks", format_count(checks)),
                 "the number of faults in block");
  };
}

}  // namespace gx::ldpc
