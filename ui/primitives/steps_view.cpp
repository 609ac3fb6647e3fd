#include "compute/core/runner.h"
#include "compute/primitives/problem.h"
#include "ui/drawing/grid.h"
#include "ui/primitives/views.h"

namespace gx::ui {
namespace {

void draw_state(Canvas& canvas, const QRectF& area, const Array& state, const QColor& colour) {
  draw_grid(
      canvas, area,
      {.rows = 1,
       .columns = state.size(),
       .colour = [colour](Index, Index) { return colour; },
       .label = [state](Index, Index i) { return short_number(state.at(i)); },
       .tip = [state](Index, Index i) { return qt("[" + std::to_string(i) + "] = " + state.text_at(i)); }});
}

void draw_links(const Canvas& canvas, const QRectF& gap, const TraceStep& step) {
  const Index count = step.state.size();
  const auto x_of = [&](Index i) {
    return gap.left() + (static_cast<double>(i) + 0.5) * gap.width() / static_cast<double>(count);
  };
  for (Index i = 0; i < count; ++i) {
    if (step.label != "shift")
      canvas.line({x_of(i), gap.top()}, {x_of(i), gap.bottom()}, canvas.theme().line, 1.5);
    if (i >= step.stride)
      canvas.line({x_of(i - step.stride), gap.top()}, {x_of(i), gap.bottom()}, canvas.theme().series(0), 1.3);
  }
}

void draw_steps(Canvas& canvas, QRectF area, const Result& result) {
  if (result.trace.empty()) {
    return canvas.notice(area,
                         QString("To watch each step, choose the hillis-steele kernel and 1 to %1 values.")
                             .arg(largest_trace));
  }
  const Theme& theme = canvas.theme();
  const Array& input = result.arrays[primitives::ArrayProblem::input];
  const auto steps = static_cast<double>(result.trace.size());
  const double height = std::min(44.0, area.height() / (steps + 1) * 0.55);
  const double gap = std::min(80.0, (area.height() - height * (steps + 1)) / steps);
  area = centred(area, {std::min(area.width(), 130 + 84 * static_cast<double>(input.size())),
                        height * (steps + 1) + gap * steps});
  QRectF names = take_left(area, 130);
  const TextStyle name_style{.colour = theme.muted, .align = align_left};

  canvas.text(take_top(names, height), "Input", name_style);
  draw_state(canvas, take_top(area, height), input, theme.tint(theme.series(0), 0.3));
  for (const TraceStep& step : result.trace) {
    take_top(names, gap);
    canvas.text(take_top(names, height), QString("%1, stride %2").arg(qt(step.label)).arg(step.stride),
                name_style);
    draw_links(canvas, take_top(area, gap), step);
    draw_state(canvas, take_top(area, height), step.state,
               &step == &result.trace.back() ? theme.series(1) : theme.tint(theme.muted, 0.14));
  }
}

}  // namespace

View steps_view() {
  const auto caption = [](const Result&) {
    return QString("Each row is what the device held after one pass. Lines show what fed each element.");
  };
  return {"steps", "Steps", caption, draw_steps, true};
}

}  // namespace gx::ui
