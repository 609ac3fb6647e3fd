#pragma once

#include "compute/labs/ldpc/problem.h"

namespace gx::ldpc {

/// The data on its way through the bridge. Each stage turns one form into the next.
enum class Form : std::uint8_t { segments, reversed, padded, encoded, unpacked };

/// Encoding in OpenAirInterface's formats, or one stage of that on its own.
struct BridgeProblem : BatchProblem {
  static constexpr Index segments_per_call = 8;

  explicit BridgeProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;
  [[nodiscard]] std::vector<std::uint8_t> first_codeword(const Arrays& arrays) const override;

  [[nodiscard]] BufferSpec buffer_for(Form form) const;
  [[nodiscard]] bool is_whole() const { return from == Form::segments && to == Form::unpacked; }
  /// A block's bits as the encoder takes them, with any padding.
  [[nodiscard]] std::vector<std::uint8_t> bits_of(Form form, const Array& array, Index block) const;

  bool in_eights;
  bool reverses;
  Form from = Form::segments;
  Form to = Form::unpacked;
};

}  // namespace gx::ldpc
