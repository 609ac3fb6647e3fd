#pragma once

#include "compute/core/experiment.h"
#include "compute/labs/ldpc/messages.h"
#include "compute/labs/ldpc/rate_matching.h"
#include "compute/labs/ldpc/segmentation.h"

namespace gx::ldpc {

/// A payload to the bits that are modulated. The host makes the code blocks, and the device does the rest.
struct TransportProblem : Problem {
  enum Slot : std::uint8_t { messages, codewords, output };

  explicit TransportProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  [[nodiscard]] Bits payload() const;
  /// k0: where a redundancy version starts in the circular buffer.
  [[nodiscard]] int start_of(int version) const;

  /// Hex digits.
  std::optional<Array> given_payload;
  Index seed;
  Segmentation plan;
  Code code;
  int rv;
  int layers;
  RateMatching matching{};
};

Experiment transport_experiment();

}  // namespace gx::ldpc
