#pragma once

#include "compute/labs/ldpc/transport_block.h"

namespace gx::ldpc {

/// A payload to the bits that are modulated. The host makes the code blocks, and the device does the rest.
struct TransportProblem : TransportBlock {
  enum Slot : std::uint8_t { messages, codewords, output };

  explicit TransportProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  int rv;
  RateMatching matching;
};

Experiment transport_experiment();

}  // namespace gx::ldpc
