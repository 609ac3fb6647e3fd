#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/labs/ldpc/messages.h"
#include "compute/labs/ldpc/parity_check.h"

namespace gx::ldpc {

/// A batch of messages to encode, in either format.
struct BatchProblem : Problem {
  enum Slot : std::uint8_t { input, output, schedule };

  explicit BatchProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] Cost cost() const override;

  [[nodiscard]] Array make_messages(const std::stop_token& stop) const;
  /// The first block's whole codeword as the device left it, with a byte for each bit, if this run makes one.
  [[nodiscard]] virtual std::vector<std::uint8_t> first_codeword(const Arrays& arrays) const = 0;
  /// The part of each whole codeword that the user asked for, given the bits of its message and those sent.
  [[nodiscard]] Output codeword_output(std::function<Bits(Index block)> message,
                                       std::function<Bits(Index block)> sent) const;

  Code code;
  PackedCode packed;
  /// The kernels make every row's parity. These two only choose what is shown and written.
  int parity_rows;
  bool keeps_punctured;
  Index blocks = 0;
  Index seed;
  std::optional<Array> given_messages;
};

/// Messages to their punctured codewords, both in words as messages.h has them.
struct EncodeProblem : BatchProblem {
  explicit EncodeProblem(Parameters& parameters);

  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;
  [[nodiscard]] std::vector<std::uint8_t> first_codeword(const Arrays& arrays) const override;
};

/// For slicing, in flops at a tuned GEMM's speed.
inline double encoding_work(const PackedCode& code) { return 1e5 * code.column_words; }

/// For KernelInfo::limit.
std::string packed_only(const Problem& problem);

Experiment encode_experiment();

}  // namespace gx::ldpc
