#pragma once

#include "compute/core/experiment.h"
#include "compute/labs/ldpc/messages.h"
#include "compute/labs/ldpc/rate_matching.h"
#include "compute/labs/ldpc/segmentation.h"

namespace gx::ldpc {

/// What the sender and the receiver of a transport block agree on.
struct TransportBlock : Problem {
  explicit TransportBlock(Parameters& parameters);

  /// The user's, or else the `number`-th that the seed gives.
  [[nodiscard]] Bits payload(Index number = 0) const;
  /// k0: where a redundancy version starts in the circular buffer.
  [[nodiscard]] int start_of(int version) const;
  [[nodiscard]] RateMatching matching_for(int version) const;
  /// The sizes that follow from the parameters.
  [[nodiscard]] std::vector<Output> sizes() const;

  /// A byte for each bit.
  std::optional<Array> given_payload;
  Index seed;
  Segmentation plan;
  Code code;
  double code_rate;
  int modulation_order;
  int layers;
  int g;
  /// Ncb: the start of the codeword, which serves as the circular buffer.
  int buffer_bits;
};

/// With a direction's own `rv` among them.
std::vector<ParameterSpec> transport_parameters(const ParameterSpec& rv);

}  // namespace gx::ldpc
