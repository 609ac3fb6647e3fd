#pragma once

#include "compute/core/experiment.h"
#include "compute/labs/ldpc/channel.h"
#include "compute/labs/ldpc/messages.h"
#include "compute/labs/ldpc/min_sum.h"

namespace gx::ldpc {

/// Random messages through the encoder, a noisy channel and the decoder. Only the decoder is timed.
struct DecodeProblem : Problem {
  /// `soft` has a signed byte for each bit of the columns in use, and `decoded` a byte for each message bit.
  enum Slot : std::uint8_t { messages, noise_cdf, graph, codewords, soft, decoded, iterations_used, errors };

  explicit DecodeProblem(Parameters& parameters);
  /// For a caller that fills `graph` and `soft` itself, and runs only the decoder.
  DecodeProblem(Code lifted, int rows, int iterations, Index count);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] bool is_traceable() const override { return true; }
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  [[nodiscard]] Channel channel() const;
  /// A block's bits, the punctured ones among them.
  [[nodiscard]] int bits() const { return (code.message_columns() + decoding.rows) * code.zc; }
  [[nodiscard]] double rate() const {
    return 1.0 * code.message_bits() / (bits() - Code::punctured_columns * code.zc);
  }
  /// Of the noise, where a bit is sent as ±1.
  [[nodiscard]] double deviation() const;
  /// How often a block's decoding visits an edge, at most.
  [[nodiscard]] double edge_visits() const { return 1.0 * decoding.edges * code.zc * decoding.iterations; }

  Code code;
  Decoding decoding{};
  double ebn0 = 0;
  Index blocks;
  Index seed = 0;
};

Experiment decode_experiment();

}  // namespace gx::ldpc
