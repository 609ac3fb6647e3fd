#include "compute/primitives/problem.h"
#include "ui/primitives/track.h"
#include "ui/primitives/views.h"

namespace gx::ui {
namespace {

using primitives::ArrayProblem;
using primitives::Operation;

QString operator_phrase(Operation operation) {
  constexpr std::array phrases{"sum", "product", "smallest", "largest"};
  return phrases.at(static_cast<std::size_t>(operation));
}

QString zoom_hint(const ArrayProblem& problem) {
  return problem.count > 64 ? " Scroll over the picture to zoom in." : "";
}

QString reduce_caption(const Result& result) {
  const auto& problem = result.problem<ArrayProblem>();
  if (problem.operation == Operation::argmax)
    return "The answer is a position: that of the first of the largest values.";
  return "The operator is associative, so parts of the array can be combined at the same time." +
         zoom_hint(problem);
}

void draw_reduce(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  const auto& problem = result.problem<ArrayProblem>();
  const Array& output = result.arrays[ArrayProblem::output];
  const bool is_position = problem.operation == Operation::argmax;
  QRectF answer = take_bottom(area, 48);
  const QRectF funnel = take_bottom(area, std::min(70.0, area.height() / 5));

  QRectF mouth = area;
  if (problem.count == 0) {
    canvas.notice(area, "The input is empty.");
  } else {
    const std::optional<Index> winner = is_position ? std::optional(*output.data<Index>()) : std::nullopt;
    mouth =
        draw_track(canvas, area, result, {ArrayProblem::input, "Input", theme.series(0), true, winner}).area;
  }

  const QString text = qt(name_of(problem.operation) + " = " +
                          (is_position && problem.count == 0 ? "none" : output.text_at(0)));
  const TextStyle style{.pixels = 22, .colour = ink_on(theme.series(1)), .bold = true};
  answer = centred({mouth.left(), answer.top(), mouth.width(), answer.height()},
                   {Canvas::text_width(text, style) + 44, 46});
  canvas.painter().setPen(Qt::NoPen);
  canvas.painter().setBrush(theme.tint(theme.series(1), 0.16));
  canvas.painter().drawPolygon(QPolygonF({{mouth.left(), funnel.top() + 4},
                                          {mouth.right(), funnel.top() + 4},
                                          answer.topRight() + QPointF(0, 8),
                                          answer.topLeft() + QPointF(0, 8)}));
  canvas.box(answer, theme.series(1), 8);
  canvas.text(answer, text, style);
  canvas.tip(answer, "The one value that the device wrote.");
}

QString scan_caption(const Result& result) {
  const auto& problem = result.problem<primitives::ScanProblem>();
  return QString(problem.inclusive
                     ? "Each output is the %1 of the input above it and all those to its left."
                     : "Each output is the %1 of the inputs to its left, without the one above it.")
             .arg(operator_phrase(problem.operation)) +
         zoom_hint(problem);
}

void draw_scan(Canvas& canvas, QRectF area, const Result& result) {
  if (result.problem<ArrayProblem>().count == 0)
    return canvas.notice(area, "The input is empty, and so is the output.");
  draw_track(canvas, take_top(area, (area.height() - 32) * 0.44), result,
             {ArrayProblem::input, "Input", canvas.theme().series(0)});
  draw_track(canvas, area, result, {ArrayProblem::output, "Output", canvas.theme().series(1), true});
}

}  // namespace

View reduce_view() { return {"array", "Input and result", reduce_caption, draw_reduce}; }

View scan_view() { return {"array", "Input and output", scan_caption, draw_scan}; }

}  // namespace gx::ui
