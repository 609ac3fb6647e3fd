#pragma once

#include "compute/core/experiment.h"
#include "compute/labs/options/option_list.h"

namespace gx::options {

/// Finds the volatility of each quoted price. The rows are those of QuoteField and of Implied.
struct ImpliedProblem : Problem {
  enum Slot : std::uint8_t { quotes, answers };

  explicit ImpliedProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// Which price option `index` quotes.
  [[nodiscard]] Quantity side(Index index) const {
    return options.at(quoted_side, index) != 0 ? put_price : call_price;
  }
  [[nodiscard]] double price(const Arrays& arrays, Index index) const {
    return arrays[quotes].at(quoted_price * options.stride() + index);
  }
  /// NaN where there is none.
  [[nodiscard]] double volatility_at(const Arrays& arrays, Index index) const;
  /// Why there is none, or nothing.
  [[nodiscard]] std::string reason(const Arrays& arrays, Index index) const;

  OptionList options;
};

Experiment implied_experiment();

}  // namespace gx::options
