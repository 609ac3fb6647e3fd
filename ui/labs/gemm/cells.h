// What the GEMM views have in common: a matrix's cells, by their offsets.
#pragma once

#include "compute/labs/gemm/problem.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/grid.h"

namespace gx::ui {

/// A matrix with the memory that the device had. Any Matrix is a way to read it: a map from cells to offsets.
class Cells {
 public:
  Cells(const Result& result, const gemm::Operand& operand, const Theme& theme);

  [[nodiscard]] const gemm::Operand& operand() const { return *operand_; }
  [[nodiscard]] double value(Index offset) const { return gemm::load(memory_, operand_->precision, offset); }
  /// The size of its largest element, judged by a sample.
  [[nodiscard]] double largest() const { return largest_; }

  /// A row keeps its colour wherever it goes. Padding is grey.
  [[nodiscard]] QColor row_colour(Index offset) const;
  [[nodiscard]] QColor heat(Index offset) const;
  [[nodiscard]] QString label(Index offset) const;
  /// "A[1][2] = 5"
  [[nodiscard]] QString equation(Index offset) const;

  /// A heat map of the memory, read as `read`.
  [[nodiscard]] Grid grid(const gemm::Matrix& read) const;

 private:
  const gemm::Operand* operand_;
  Array memory_;
  const Theme* theme_;
  bool padding_matters_;
  double largest_ = 1e-300;
};

/// "2×3"
QString shape_of(const gemm::Matrix& matrix);
/// The shortest text that reads back as the same f64, or as the same f32 for any other precision.
QString exact_text(double value, gemm::Precision precision);
/// One cell on its own, for an animation.
void draw_cell(const Canvas& canvas, const QRectF& area, const QColor& colour, const QString& label);
/// The call on one line. Arguments that differ from the right call's stand out.
void draw_short_call(Canvas& canvas, const QRectF& area, const gemm::GemmProblem& problem,
                     const gemm::BlasCall& call);

/// The check holds a kernel to the call as issued, so a wrong call passes it. Nothing for a right one.
QString wrong_call(const Result& result);

/// Removes any mistake, and any edit of the call.
Settings with_right_call(Settings changes = {});

}  // namespace gx::ui
