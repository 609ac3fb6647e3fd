#pragma once

#include "compute/core/experiment.h"

namespace gx::arithmetic {

/// Each value is multiplied by `factor` and has `factor` added, `steps` times over, without leaving its
/// register. A step needs the one before, so a kernel hides that wait by working on many values at once.
struct ChainsProblem : Problem {
  enum Slot : std::uint8_t { input, output };

  static constexpr int steps = 4096;
  /// It is 1, so that every result is exact. Kernels get it as they run, so no compiler can skip a step.
  double factor = 1;

  explicit ChainsProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& /*arrays*/) const override { return {}; }

  ElementType type;
  /// A multiple of 1,024.
  Index count;
};

/// It finds a device's arithmetic ceiling for the roofline, and has no lab of its own.
const Experiment& arithmetic_experiment();

}  // namespace gx::arithmetic
