// The standard's steps one after another, as it writes them. CRCs are checked by long division.
#include "compute/labs/ldpc/transport_reference.h"

#include <utility>

#include "compute/labs/ldpc/transport_problem.h"

namespace gx::ldpc {

bool is_divisible(Bits bits, Crc crc) {
  for (std::size_t i = 0; i + crc.length < bits.size(); ++i) {
    if (std::exchange(bits[i], 0) == 0) continue;
    for (int term = 1; term <= crc.length; ++term)
      bits[i + term] ^= crc.polynomial >> (crc.length - term) & 1;
  }
  return std::ranges::count(bits, 1) == 0;
}

bool carries_payload(const TransportBlock& transport, const Array& messages, Index number) {
  const Segmentation& plan = transport.plan;
  Bits joined;
  for (Index block = 0; block < plan.blocks; ++block) {
    const Bits bits = unpack(messages, number * plan.blocks + block);
    const Index used = plan.share() + plan.block_crc_bits();
    if (std::count(bits.begin() + used, bits.end(), 1) > 0) return false;
    // The zeros that follow a CRC leave it divisible.
    if (plan.blocks > 1 && !is_divisible(bits, crc_24b)) return false;
    joined.insert(joined.end(), bits.begin(), bits.begin() + plan.share());
  }
  return is_divisible(joined, plan.crc) &&
         Bits(joined.begin(), joined.begin() + plan.payload) == transport.payload(number);
}

Index sent_length(const TransportBlock& transport, int block) {
  const int blocks = transport.plan.blocks;
  const Index granule = Index{transport.modulation_order} * transport.layers;
  const Index symbols = transport.g / granule;
  return granule * (block < blocks - symbols % blocks ? symbols / blocks : divide_up(symbols, blocks));
}

std::vector<int> sent_places(const TransportBlock& transport, int rv, int block) {
  const int order = transport.modulation_order;
  const int fillers_end = transport.code.message_bits() - 2 * transport.code.zc;
  const Index length = sent_length(transport, block);
  std::vector<int> selected;
  for (int place = transport.start_of(rv); std::ssize(selected) < length;
       place = (place + 1) % transport.buffer_bits) {
    if (place < fillers_end - transport.plan.fillers() || place >= fillers_end) selected.push_back(place);
  }
  std::vector<int> interleaved;
  for (Index j = 0; j < length / order; ++j) {
    for (Index i = 0; i < order; ++i) interleaved.push_back(selected[i * length / order + j]);
  }
  return interleaved;
}

Bits rate_matched(const TransportBlock& transport, int rv, const Array& codewords, Index number) {
  Bits output;
  for (int block = 0; block < transport.plan.blocks; ++block) {
    const Bits buffer = unpack(codewords, number * transport.plan.blocks + block);
    for (const int place : sent_places(transport, rv, block)) output.push_back(buffer[place]);
  }
  return output;
}

Checker TransportProblem::make_checker(const Arrays& inputs, const std::stop_token& /*stop*/) const {
  return [this, sound = carries_payload(*this, inputs[messages], 0)](const Arrays& arrays, Allowance,
                                                                     const std::stop_token& stop) {
    if (!sound) return Verdict{.fault = "the code blocks do not carry the payload and its CRCs"};
    if (Verdict encoding = check_codewords(code, arrays[messages], arrays[codewords], stop); !encoding.passed)
      return encoding;
    const Bits actual = unpack(arrays[output], 0, true);
    Bits expected = rate_matched(*this, rv, arrays[codewords], 0);
    expected.resize(actual.size());
    Comparison comparison;
    for (Index i = 0; i < std::ssize(actual); ++i) comparison.add(i, actual[i], expected[i]);
    return comparison.verdict("the CRCs, the parity checks and the standard's rate matching", "output bit");
  };
}

}  // namespace gx::ldpc
