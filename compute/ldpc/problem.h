#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/ldpc/schedule.h"

namespace gx::ldpc {

/// A batch of messages to their punctured codewords. In both buffers a block is a row of 32-bit
/// words, least significant bit first, and the rest of its last word is zero.
struct EncodeProblem : Problem {
  enum Slot : std::uint8_t { messages, codewords, schedule };

  explicit EncodeProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// Bit `position` of a block's whole codeword. The punctured ones are the message's.
  [[nodiscard]] bool bit(const Arrays& arrays, Index block, int position) const;
  /// For slicing, in flops at a tuned GEMM's speed.
  [[nodiscard]] double work_per_block() const { return 1e5 * packed.column_words; }

  Code code;
  PackedCode packed;
  Index blocks = 0;
  Index seed;
  std::optional<Array> given_messages;
};

Experiment encode_experiment();

}  // namespace gx::ldpc
