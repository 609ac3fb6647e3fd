#pragma once

#include <deque>

#include "compute/labs/ldpc/decode_problem.h"
#include "compute/labs/ldpc/qam_channel.h"
#include "compute/labs/ldpc/receive_steps.h"
#include "compute/labs/ldpc/transport_block.h"

namespace gx::ldpc {

/// LLRs to a payload. They are the user's, or those of transport blocks that the device sends through noise.
/// Those go in batches that share their payloads but not their noise, so any number fits in memory.
struct ReceiveProblem : TransportBlock {
  /// The decoders find their buffers where a DecodeProblem has them. All but `outcomes` are left holding the
  /// first batch. `llrs` and `received` have it once for each transmission.
  enum Slot : std::uint8_t {
    messages,
    normal_cdf,
    graph,
    codewords,
    soft,
    decoded,
    iterations_used,
    graphs,
    llrs,
    axes,
    received,
    states,
    outcomes
  };
  static_assert(+graph == +DecodeProblem::graph && +soft == +DecodeProblem::soft &&
                +decoded == +DecodeProblem::decoded && +iterations_used == +DecodeProblem::iterations_used);

  explicit ReceiveProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  [[nodiscard]] int transmissions() const { return static_cast<int>(versions.size()); }
  [[nodiscard]] Index batch_code_blocks() const { return batch_size * plan.blocks; }
  /// Of the payload, if one transmission is enough.
  [[nodiscard]] double bits_per_symbol() const { return 1.0 * plan.payload * modulation_order / g; }
  /// The length of the longest graph, which each has room for in `graphs`.
  [[nodiscard]] int graph_length() const {
    return decodings.back().decoding.rows + 1 + decodings.back().decoding.edges;
  }
  /// The axes of a whole batch.
  [[nodiscard]] Index axis_count() const { return batch_size * g / ((modulation_order + 1) / 2); }
  [[nodiscard]] Index kept_axes() const { return std::min<Index>(axis_count(), 8192); }
  /// Of the noise on one axis, where the levels are ±1, ±3 and so on.
  [[nodiscard]] double deviation() const;
  [[nodiscard]] QamChannel channel(Index batch, int transmission) const;
  [[nodiscard]] Reception reception(Index batch, int transmission) const;

  /// The redundancy version of each transmission.
  std::vector<int> versions;
  /// Scaled to signed bytes. A second batch tries them with their signs flipped.
  std::optional<Array> given_llrs;
  double snr = 0;
  Index blocks = 1;
  Index batch_size = 1;
  Index batches = 2;
  /// The decoder's work after each transmission, with only the rows whose parity has been sent by then.
  std::deque<DecodeProblem> decodings;
};

/// Of a code block of the first batch.
inline BlockState state_of(const Arrays& arrays, Index block) {
  return arrays[ReceiveProblem::states].data<BlockState>()[block];
}

/// "QPSK", "16-QAM"
std::string modulation_name(int order);

Experiment receive_experiment();

}  // namespace gx::ldpc
