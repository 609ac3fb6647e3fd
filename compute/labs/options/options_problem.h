#pragma once

#include "compute/core/experiment.h"
#include "compute/labs/options/option_list.h"

namespace gx::options {

/// Prices a list of options. The inputs have a row for each Field, and the values one for each Quantity.
struct OptionsProblem : Problem {
  enum Slot : std::uint8_t { inputs, values };

  explicit OptionsProblem(Parameters& parameters);
  explicit OptionsProblem(OptionList options) : options(std::move(options)) {}

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& arrays, const std::stop_token& stop) const override;
  [[nodiscard]] Index reference_bytes() const override;
  /// Of the first options' calls.
  [[nodiscard]] std::optional<Array> drift(const Arrays& arrays, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  [[nodiscard]] bool shared_dividend() const { return options.is_shared(dividend); }
  [[nodiscard]] int input_rows() const { return shared_dividend() ? dividend : field_count; }
  [[nodiscard]] int value_rows() const { return greeks ? quantity_count : price_count; }
  [[nodiscard]] double value(const Arrays& arrays, Quantity quantity, Index index) const {
    return arrays[values].at(quantity * options.stride() + index);
  }

  OptionList options;
  bool greeks = false;
  int block_size = 256;
};

Experiment options_experiment();
const Contract& options_contract();

}  // namespace gx::options
