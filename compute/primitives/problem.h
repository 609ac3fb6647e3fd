#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/core/random.h"

namespace gx::primitives {

enum class Operation : std::uint8_t { sum, product, min, max, argmax };
std::string name_of(Operation operation);

/// What reduce and scan share: one array in, one array out, and an operator.
struct ArrayProblem : Problem {
  enum Slot : std::uint8_t { input, output };

  explicit ArrayProblem(Parameters& parameters);

  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] BufferSpec input_buffer() const;
  /// Whether rounding errors cancel, so that the check can be tighter.
  [[nodiscard]] bool input_is_noise() const { return !given && is_noise(distribution); }

  ElementType type;
  Operation operation;
  Index count = 0;
  std::optional<Array> given;
  Distribution distribution;
  Index seed;
};

struct ReduceProblem : ArrayProblem {
  using ArrayProblem::ArrayProblem;

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;
};

struct ScanProblem : ArrayProblem {
  explicit ScanProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  bool inclusive;
};

Experiment reduce_experiment();
Experiment scan_experiment();

}  // namespace gx::primitives
