#pragma once

#include "compute/labs/options/surface_problem.h"
#include "ui/drawing/figure.h"

namespace gx::ui {

struct Cell {
  Index row = 0;
  Index column = 0;
};

/// What the two views of a price surface read from its result. It must not outlive that.
class Surface {
 public:
  explicit Surface(const Result& result);

  [[nodiscard]] const options::SurfaceProblem& problem() const { return problem_; }
  [[nodiscard]] double at(Cell cell) const {
    return values_.at(cell.row * problem_.resolution + cell.column);
  }
  /// The values that colours and heights span.
  [[nodiscard]] Range scale() const { return scale_; }
  /// Whether a narrow peak runs off that scale.
  [[nodiscard]] bool is_clipped() const { return clipped_; }
  /// From 0 to 1 along the scale.
  [[nodiscard]] double share_of(double value) const;

  [[nodiscard]] double input_at(const options::Axis& axis, double step) const;
  /// The cell nearest to the sliders' values, if they are within the axes.
  [[nodiscard]] std::optional<Cell> marked() const;
  /// Moves the sliders to a cell.
  [[nodiscard]] Change mark(Cell cell) const;

  [[nodiscard]] QString describe(Cell cell) const;
  [[nodiscard]] QString value_label() const;
  [[nodiscard]] static QString label_of(const options::Axis& axis);

 private:
  const options::SurfaceProblem& problem_;
  const Array& values_;
  Range scale_;
  bool clipped_ = false;
};

/// At most `most` places, evenly spread from the first of `cells` to the last.
std::vector<Index> spread_over(Span cells, Index most);
QString surface_caption(const Result& result);

}  // namespace gx::ui
