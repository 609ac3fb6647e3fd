#pragma once

#include <optional>

#include "compute/core/experiment.h"
#include "compute/core/random.h"

namespace gx::transpose {

/// From one row-major matrix to another.
struct TransposeProblem : Problem {
  enum Slot : std::uint8_t { input, output };

  explicit TransposeProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  /// The squares of this side that cover the matrix.
  [[nodiscard]] Index tiles(int side) const { return divide_up(rows, side) * divide_up(columns, side); }

  /// f32 or f64.
  ElementType type = ElementType::f32;
  /// Of the input.
  int rows = 0;
  int columns = 0;
  std::optional<Array> given;
  Distribution distribution;
  Index seed;
};

Experiment transpose_experiment();
const Contract& transpose_contract();

}  // namespace gx::transpose
