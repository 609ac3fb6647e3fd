#include <fmt/format.h>

#include "compute/core/text.h"
#include "ui/drawing/controls.h"
#include "ui/drawing/figure.h"
#include "ui/labs/primitives/track.h"

namespace gx::ui {
namespace {

using primitives::CombineProblem;

void draw_figure(const Canvas& canvas, QRectF area, const QString& value, const QString& meaning,
                 const QColor& colour) {
  canvas.box(area, canvas.theme().window, 8);
  area = centred(area, {area.width() - 24, 44});
  canvas.text(take_top(area, 26), value, {.pixels = 18, .colour = colour, .bold = true});
  canvas.text(area, meaning, {.pixels = 12, .colour = canvas.theme().muted});
}

void draw_figures(Canvas& canvas, QRectF area, const Result& result, const Drift& drift) {
  const Theme& theme = canvas.theme();
  const double largest = drift.largest();
  const double width = (area.width() - 20) / 3;
  canvas.tip(area,
             "The exact values come from a compensated sum in extended precision.\nThe second run used the "
             "same kernel, device and input.");
  draw_figure(canvas, take_left(area, width), short_number(largest),
              drift.errors.size() > 1 ? "largest error" : "error", theme.text);
  take_left(area, 10);
  draw_figure(canvas, take_left(area, width),
              largest > 0 ? short_number(result.record.verdict.tolerance) : "–", "allowed there by the check",
              theme.text);
  take_left(area, 10);
  if (drift.changed_in_rerun == 0)
    return draw_figure(canvas, area, "Same bits", "in a second run", theme.good);
  draw_figure(canvas, area, "Other bits",
              qt("in a second run, in " + counted(static_cast<double>(drift.changed_in_rerun), "output")),
              theme.bad);
}

/// A device-wide reduction has one error, and so no curve.
void draw_single(const Canvas& canvas, QRectF area, const Result& result, const Drift& drift) {
  const Array& output = result.arrays[CombineProblem::output];
  const long double exact = static_cast<long double>(output.at(0)) - drift.errors.at(0);
  const int digits = output.type() == ElementType::f32 ? 12 : 19;
  const auto text = [digits](long double value) { return qt(fmt::format("{:#.{}g}", value, digits)); };
  area = centred(area, {area.width(), 96});
  for (const auto& [name, value] :
       {std::pair{"The device wrote", text(output.at(0))}, {"The exact answer", text(exact)}}) {
    QRectF row = take_top(area, 48);
    canvas.text(take_left(row, row.width() * 0.38).adjusted(0, 0, -20, 0), name,
                {.pixels = 16, .colour = canvas.theme().muted, .align = align_right});
    canvas.text(row, value, {.pixels = 28, .align = align_left, .code = true});
  }
}

void draw_drift(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<CombineProblem>();
  if (!result.drift || problem.count == 0) {
    QRectF row = centred(area, {150, 28}).translated(0, 40);
    draw_button(canvas, row, "Sum a million floats",
                Change{{{"n", "2^20"}, {"type", "f32"}, {"op", "sum"}, {"distribution", "normal"}}});
    return canvas.notice(
        area, "Nothing is rounded here. To see drift, choose a sum or a product of many f32 or f64 values.");
  }
  const Drift& drift = *result.drift;
  draw_figures(canvas, take_top(area, 58), result, drift);
  take_top(area, 8);
  if (!problem.is_scan && problem.scope == primitives::Scope::device)
    return draw_single(canvas, area, result, drift);
  draw_boundary_legend(canvas, area, problem);

  const Index span = problem.is_scan ? 1 : problem.segment();
  Track output = track_of(result, CombineProblem::output, "Output", canvas.theme().series(1));
  output.span = span;
  draw_track(canvas, take_top(area, (area.height() - 32) * 0.4), problem, output);
  draw_track(canvas, area, problem,
             {drift.errors, drift.envelope, "Output − exact", canvas.theme().series(3), true, span});
}

QString drift_caption(const Result& result) {
  if (!result.drift) return "Integers, minima and maxima are exact in any order.";
  return "Each operation rounds, so the error depends on their order. Other kernels drift differently.";
}

}  // namespace

View drift_view() {
  return {.name = "drift",
          .label = "Float drift",
          .caption = drift_caption,
          .draw = draw_drift,
          .example = {{"n", "2^20"}},
          .extras = {.drift = true}};
}

}  // namespace gx::ui
