#include <cmath>

#include "compute/core/text.h"
#include "compute/labs/ldpc/decode_problem.h"
#include "compute/labs/ldpc/error_curve.h"
#include "ui/charts/kernel_looks.h"
#include "ui/drawing/plot.h"
#include "ui/labs/ldpc/recorded_curves.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using namespace ldpc;

void draw_interval(Canvas& canvas, const PlotFrame& frame, const ErrorPoint& point, const QColor& colour) {
  const Range interval = point.interval();
  const QPointF top = frame.pixel(point.ebn0, interval.max);
  const QPointF bottom = frame.pixel(point.ebn0, std::max(interval.min, frame.y.range.min));
  canvas.line(top, bottom, colour, 1.5, point.errors > 0 ? Qt::SolidLine : Qt::DotLine);
  canvas.line(top - QPointF(4, 0), top + QPointF(4, 0), colour, 1.5);
  if (interval.min > frame.y.range.min)
    canvas.line(bottom - QPointF(4, 0), bottom + QPointF(4, 0), colour, 1.5);
  canvas.tip(QRectF(top, bottom).adjusted(-8, -8, 8, 8),
             qformat("{:g} dB: {} of {} wrong\n95% interval: {} to {}", point.ebn0,
                     format_count(point.errors), counted(point.blocks, "block"),
                     short_number(point.errors > 0 ? interval.min : 0, 2), short_number(interval.max, 2)));
}

QString curve_progress(const Result& result) {
  const std::vector<ErrorPoint> points = error_points(result);
  if (points.empty()) return "Sending the first blocks…";
  return qformat("Still measuring, at {:g} dB: {} of {} wrong. {}% of the work allowed is done.",
                 points.back().ebn0, format_count(points.back().errors),
                 counted(points.back().blocks, "block"),
                 std::min(99, static_cast<int>(100 * share_of_work_done(result))));
}

void draw_curve(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<DecodeProblem>();
  const std::vector<ErrorPoint> points = error_points(result);
  if (points.empty()) return canvas.notice(area, curve_progress(result));
  std::vector series{kernel_style(canvas.theme(), result.variants.front().result->record)};
  series.front().name = qt(result.record.device.title() + ", with 95% intervals");
  const std::vector<QPointF> recorded = srsran_curve(problem.code.bg, problem.code.zc, problem.decoding.rows);
  if (!recorded.empty() && problem.decoding.iterations == 10)
    series.push_back(
        {"srsRAN Project, recorded", canvas.theme().muted, recorded, Qt::DashLine, 3, 8, Fill::hollow});

  Range x{points.front().ebn0, points.back().ebn0};
  double lowest = 0.01;
  for (const ErrorPoint& point : points) {
    if (point.errors > 0) series.front().points.emplace_back(point.ebn0, point.errors / point.blocks);
    lowest = std::min(lowest, std::max(point.errors, 1.0) / point.blocks);
  }
  for (const QPointF point : series.back().points) {
    x = {std::min(x.min, point.x()), std::max(x.max, point.x())};
    lowest = std::min(lowest, point.y());
  }
  draw_legend(canvas, area, series);
  const PlotFrame frame = draw_plot(canvas, area,
                                    {.x = {.label = "Eb/N0 (dB)", .range = {x.min - 0.1, x.max + 0.1}},
                                     .y = {.label = "Block error rate",
                                           .range = {lowest / 3, 1.4},
                                           .log_base = 10,
                                           .format = [](double rate) { return short_number(rate); }},
                                     .series = series});
  for (const ErrorPoint& point : points) draw_interval(canvas, frame, point, series.front().colour);
  // The curve falls to the right, which leaves this corner free.
  if (next_batch(result))
    canvas.paragraph(
        frame.area.adjusted(10, 0, -frame.area.width() / 2, -8), curve_progress(result),
        {.colour = canvas.theme().muted, .align = Qt::AlignLeft | Qt::AlignBottom, .bold = true});
}

QString curve_caption(const Result& result) {
  if (!result.variants.empty()) {
    const Variant& last = result.variants.back();
    if (!last.result) return qt("The sweep ended early: " + last.refusal);
    if (!last.result->record.verdict.passed)
      return qt("The sweep ended early. " + last.result->record.verdict.summary());
  }
  const bool at_limit = share_of_work_done(result) >= 1 && !next_batch(result);
  const auto& problem = result.problem<DecodeProblem>();
  return qformat("Base graph {}, Zc {}, rate {:.2f}, with up to {}.{}", problem.code.bg, problem.code.zc,
                 problem.rate(), counted(problem.decoding.iterations, "iteration"),
                 at_limit ? " The sweep ended when it had done all the work allowed." : "");
}

}  // namespace

View curve_view() {
  return {.name = "curve",
          .label = "Error curve",
          .caption = curve_caption,
          .draw = draw_curve,
          .example = {{"bg", "2"}, {"zc", "104"}, {"parity_rows", "12"}},
          .extras = {.plan = "error-curve"},
          .title = "Block error rate against noise",
          .progress = curve_progress,
          .hint = fixed_caption("Hover over a point for its number of blocks.")};
}

}  // namespace gx::ui
