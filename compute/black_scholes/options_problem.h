#pragma once

#include <optional>

#include "compute/black_scholes/option.h"
#include "compute/core/experiment.h"

namespace gx::black_scholes {

/// Prices a list of options. Each Field has a buffer, and the two prices follow.
struct OptionsProblem : Problem {
  enum Slot : std::uint8_t { calls = field_count, puts };

  explicit OptionsProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] Index reference_bytes() const override {
    return count * static_cast<Index>(sizeof(ExactPrices));
  }
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// An option as the device got it.
  [[nodiscard]] Option option(const Arrays& arrays, Index index) const;

  ElementType type;
  Index count = 1;
  /// If so, the dividend's buffer has one element, and kernels read five arrays instead of six.
  bool shared_dividend = true;
  /// The one option to price, or the dividend for all.
  Option single;
  std::optional<Data> table;
  bool generated = false;
  Index seed;
};

Experiment options_experiment();

}  // namespace gx::black_scholes
