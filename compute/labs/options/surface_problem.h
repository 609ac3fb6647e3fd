#pragma once

#include "compute/core/experiment.h"
#include "compute/labs/options/option.h"

namespace gx::options {

struct Axis {
  Field field = spot;
  Range range;
};

/// One quantity over a square grid of two inputs. Rows rise along y, columns along x, and both ends are
/// included.
struct SurfaceProblem : Problem {
  enum Slot : std::uint8_t { axes, surface };

  explicit SurfaceProblem(Parameters& parameters);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::vector<BufferSpec> buffers() const override;
  [[nodiscard]] Cost cost() const override;
  [[nodiscard]] Checker make_checker(const Arrays& inputs, const std::stop_token& stop) const override;
  [[nodiscard]] Index reference_bytes() const override;
  [[nodiscard]] std::vector<Output> outputs(const Arrays& arrays) const override;

  [[nodiscard]] Index cells() const { return Index{resolution} * resolution; }
  /// As the device gets it.
  [[nodiscard]] Option option_at(Index row, Index column) const;

  ElementType type;
  /// The inputs that stand still. Its values on the two axes mark a point of the picture.
  Option base{};
  Axis x;
  Axis y;
  int resolution;
  Quantity quantity;
};

Experiment surface_experiment();

}  // namespace gx::options
