// The standard's steps one after another, as it writes them. CRCs are checked by long division.
#include <utility>

#include "compute/labs/ldpc/transport_problem.h"

namespace gx::ldpc {
namespace {

bool is_divisible(Bits bits, Crc crc) {
  for (std::size_t i = 0; i + crc.length < bits.size(); ++i) {
    if (std::exchange(bits[i], 0) == 0) continue;
    for (int term = 1; term <= crc.length; ++term)
      bits[i + term] ^= crc.polynomial >> (crc.length - term) & 1;
  }
  return std::ranges::count(bits, 1) == 0;
}

bool carries_payload(const TransportProblem& problem, const Array& messages) {
  const Segmentation& plan = problem.plan;
  Bits joined;
  for (Index block = 0; block < plan.blocks; ++block) {
    const Bits bits = unpack(messages, block);
    const Index used = plan.share() + plan.block_crc_bits();
    if (std::count(bits.begin() + used, bits.end(), 1) > 0) return false;
    // The zeros that follow a CRC leave it divisible.
    if (plan.blocks > 1 && !is_divisible(bits, crc_24b)) return false;
    joined.insert(joined.end(), bits.begin(), bits.begin() + plan.share());
  }
  return is_divisible(joined, plan.crc) &&
         Bits(joined.begin(), joined.begin() + plan.payload) == problem.payload();
}

Bits rate_matched(const TransportProblem& problem, const Array& codewords) {
  const int blocks = problem.plan.blocks;
  const int order = problem.matching.bits_per_symbol;
  const int symbols = problem.matching.output_bits / (order * problem.layers);
  const int fillers_end = problem.code.message_bits() - 2 * problem.code.zc;
  Bits output;
  for (int block = 0; block < blocks; ++block) {
    const Index length = Index{order} * problem.layers *
                         (block < blocks - symbols % blocks ? symbols / blocks : divide_up(symbols, blocks));
    const Bits buffer = unpack(codewords, block);
    Bits selected;
    for (int place = problem.start_of(problem.rv); std::ssize(selected) < length;
         place = (place + 1) % problem.code.codeword_bits()) {
      if (place < fillers_end - problem.plan.fillers() || place >= fillers_end)
        selected.push_back(buffer[place]);
    }
    for (Index j = 0; j < length / order; ++j) {
      for (Index i = 0; i < order; ++i) output.push_back(selected[i * length / order + j]);
    }
  }
  return output;
}

}  // namespace

Checker TransportProblem::make_checker(const Arrays& inputs, const std::stop_token& /*stop*/) const {
  return [this, sound = carries_payload(*this, inputs[messages])](const Arrays& arrays, Allowance,
                                                                  const std::stop_token& stop) {
    if (!sound) return Verdict{.fault = "the code blocks do not carry the payload and its CRCs"};
    if (Verdict encoding = check_codewords(code, arrays[messages], arrays[codewords], stop); !encoding.passed)
      return encoding;
    const Bits actual = unpack(arrays[output], 0, true);
    Bits expected = rate_matched(*this, arrays[codewords]);
    expected.resize(actual.size());
    Comparison comparison;
    for (Index i = 0; i < std::ssize(actual); ++i) comparison.add(i, actual[i], expected[i]);
    return comparison.verdict("the CRCs, the parity checks and the standard's rate matching", "output bit");
  };
}

}  // namespace gx::ldpc
