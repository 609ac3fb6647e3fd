#include "ui/labs/gemm/cells.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/labs/gemm/diagnosis.h"
#include "compute/labs/gemm/issued_call.h"
#include "ui/labs/view_text.h"

namespace gx::ui {

Cells::Cells(const Result& result, const gemm::Operand& operand, const Theme& theme)
    : operand_(&operand),
      memory_(result.arrays[operand.slot]),
      theme_(&theme),
      padding_matters_(result.problem<gemm::GemmProblem>().is_altered() || !result.record.verdict.passed) {
  for (Index row = 0; row < operand.rows; row += divide_up(operand.rows, 64)) {
    for (Index column = 0; column < operand.columns; column += divide_up(operand.columns, 64)) {
      const double size = std::abs(value(operand.offset(row, column)));
      if (std::isfinite(size)) largest_ = std::max(largest_, size);
    }
  }
}

QColor Cells::row_colour(Index offset) const {
  if (!operand_->covers(offset)) return theme_->tint(theme_->muted, 0.25);
  const Index row = operand_->row_at(offset);
  if (operand_->rows <= 2 * std::ssize(theme_->palette)) return theme_->pale(row);
  return sequential_colour(static_cast<double>(row) / static_cast<double>(operand_->rows - 1));
}

QColor Cells::heat(Index offset) const {
  return operand_->covers(offset) ? theme_->diverging(value(offset) / largest_) : row_colour(offset);
}

QString Cells::label(Index offset) const {
  return operand_->covers(offset) || padding_matters_ ? short_number(value(offset), 2) : "·";
}

QString Cells::equation(Index offset) const {
  const QString text = exact_text(value(offset), operand_->precision);
  if (!operand_->covers(offset)) return QString("Padding of %1, holding %2").arg(qt(operand_->name), text);
  return qformat("{}[{}][{}] = {}", operand_->name, operand_->row_at(offset), operand_->column_at(offset),
                 text);
}

Grid Cells::grid(const gemm::Matrix& read) const {
  return {.rows = read.rows,
          .columns = read.columns,
          .colour = [*this, read](Index row, Index column) { return heat(read.offset(row, column)); },
          .label = [*this, read](Index row, Index column) { return label(read.offset(row, column)); },
          .tip = [*this, read](Index row, Index column) { return equation(read.offset(row, column)); }};
}

QString shape_of(const gemm::Matrix& matrix) { return qformat("{}×{}", matrix.rows, matrix.columns); }

QString exact_text(double value, gemm::Precision precision) {
  if (std::isnan(value)) return "nan";
  return qt(precision == gemm::Precision::f64 ? fmt::to_string(value)
                                              : fmt::to_string(static_cast<float>(value)));
}

void draw_cell(const Canvas& canvas, const QRectF& area, const QColor& colour, const QString& label) {
  canvas.box(area.adjusted(1, 1, -1, -1), colour, 3);
  canvas.text(
      area, label,
      {.pixels = std::clamp(static_cast<int>(area.height() * 0.45), 10, 18), .colour = ink_on(colour)});
}

void draw_short_call(Canvas& canvas, const QRectF& area, const gemm::GemmProblem& problem,
                     const gemm::BlasCall& call) {
  const Fields given = gemm::call_arguments(problem, call);
  const Fields right = gemm::call_arguments(problem, problem.right_call);
  std::vector<std::pair<QString, bool>> pieces{{"gemm(", false}};
  QString whole = pieces.front().first;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto& [name, value] = given[i];
    const QString text = qt((std::holds_alternative<Index>(value) ? name + "=" : "") + to_text(value));
    whole += pieces.emplace_back(text, to_text(value) != to_text(right[i].second)).first;
    whole += pieces.emplace_back(i + 1 < given.size() ? ", " : ")", false).first;
  }
  TextStyle style{.align = align_left, .code = true};
  while (style.pixels > 6 && Canvas::text_width(whole, style) > area.width() - 20) --style.pixels;
  QRectF box = centred(area, {Canvas::text_width(whole, style) + 20, area.height()});
  canvas.box(box, canvas.theme().window, 6);
  canvas.tip(box, "The column-major call. The Call tab explains each argument.");
  take_left(box, 10);
  for (const auto& [text, wrong] : pieces) {
    const QRectF place = take_left(box, Canvas::text_width(text, style));
    style.colour = wrong ? canvas.theme().bad : canvas.theme().text;
    canvas.text(place.adjusted(0, 0, 1, 0), text, style);
    const QPointF below(0, place.height() / 2 - 0.7 * style.pixels);
    if (wrong) canvas.line(place.bottomLeft() - below, place.bottomRight() - below, style.colour, 1.5);
  }
}

QString wrong_call(const Result& result) {
  const gemm::Diagnosis diagnosis = gemm::diagnose(result.problem<gemm::GemmProblem>());
  return diagnosis.right ? QString() : qt("Wrong call, run as issued. " + diagnosis.headline);
}

Settings with_right_call(Settings changes) {
  changes["mistake"] = "";
  for (const std::string& name : gemm::call_parameters()) changes[name] = "";
  return changes;
}

}  // namespace gx::ui
