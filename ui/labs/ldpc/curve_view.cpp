// Error curves as a chart of rates, a chart of throughput and a table. One sweep serves all three.
#include <cmath>

#include "compute/core/text.h"
#include "compute/io/text/csv.h"
#include "compute/labs/ldpc/error_curve.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "ui/drawing/controls.h"
#include "ui/drawing/plot.h"
#include "ui/drawing/sheet.h"
#include "ui/labs/ldpc/recorded_curves.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using namespace ldpc;

const ReceiveProblem* link_of(const Result& result) {
  return dynamic_cast<const ReceiveProblem*>(result.setup.problem.get());
}

/// This run's curves, and then the others. One that was kept from this very run is not repeated.
Curves all_curves(const Result& result) {
  Curves curves = error_points(result).empty() ? Curves() : measured_curves(result);
  const auto measured = std::ssize(curves);
  for (Curve& other : overlaid_curves(result.setup.parameters)) {
    const auto namesake =
        std::ranges::find(curves.begin(), curves.begin() + measured, other.name, &Curve::name);
    if (namesake != curves.begin() + measured) {
      if (std::ranges::equal(namesake->points, other.points, {}, &CurvePoint::errors, &CurvePoint::errors))
        continue;
      other.name += " (kept)";
    }
    curves.push_back(std::move(other));
  }
  return curves;
}

Sheet points_of(const Result& result) { return curves_sheet(all_curves(result), noise_axis(result)); }

int measured_count(const Result& result) {
  return link_of(result) != nullptr ? link_of(result)->transmissions() : 1;
}

/// The overlaid ones are dashed and hollow.
Series style_of(const Theme& theme, const Result& result, const Curve& curve, int number) {
  const bool measured = number < measured_count(result);
  constexpr std::array colours{0, 1, 2, 3, 5, 4};  // no yellow, which a projector loses
  return {.name = qt(curve.name),
          .colour = theme.series(colours.at(number % colours.size())),
          .line = measured ? Qt::SolidLine : Qt::DashLine,
          .marker = number,
          .fill = measured ? Fill::solid : Fill::hollow};
}

void draw_interval(Canvas& canvas, const PlotFrame& frame, const ErrorPoint& point, const QColor& colour) {
  const Range interval = point.interval();
  const QPointF top = frame.pixel(point.decibels, interval.max);
  const QPointF bottom = frame.pixel(point.decibels, std::max(interval.min, frame.y.range.min));
  canvas.line(top, bottom, colour, 1.5, point.errors > 0 ? Qt::SolidLine : Qt::DotLine);
  canvas.line(top - QPointF(4, 0), top + QPointF(4, 0), colour, 1.5);
  if (interval.min > frame.y.range.min)
    canvas.line(bottom - QPointF(4, 0), bottom + QPointF(4, 0), colour, 1.5);
  canvas.tip(QRectF(top, bottom).adjusted(-8, -8, 8, 8),
             qformat("{:g} dB: {} of {} wrong\n95% interval: {} to {}", point.decibels,
                     format_count(point.errors), counted(point.blocks, "block"),
                     short_number(point.errors > 0 ? interval.min : 0, 2), short_number(interval.max, 2)));
}

QString curve_progress(const Result& result) {
  if (link_of(result) != nullptr && link_of(result)->given_llrs)
    return "A curve comes from the simulated link. Clear your LLRs to see one.";
  const std::vector<ErrorPoint> points = error_points(result);
  if (points.empty()) return "Sending the first blocks…";
  return qformat("Still measuring, at {:g} dB: {} of {} wrong. {}% of the work allowed is done.",
                 points.back().decibels, format_count(points.back().errors),
                 counted(points.back().blocks, "block"),
                 std::min(99, static_cast<int>(100 * share_of_work_done(result))));
}

/// The legend, and a button that turns these curves into the overlay of the runs to come.
void draw_heading(Canvas& canvas, QRectF& area, const Result& result, const std::vector<Series>& series) {
  if (canvas.viewpoint().on_screen && result.complete) {
    QRectF corner = take_right(area, 84);
    take_left(corner, 10);
    std::string table;
    write_output_csv(points_of(result), [&](std::string_view piece) { table += piece; });
    QRectF keep = take_top(corner, 26);
    draw_step_button(canvas, keep, "Keep", "Keeps these curves, to compare the next settings with",
                     Change{{{"overlay", table}}});
    take_top(corner, 6);
    if (QRectF clear = take_top(corner, 26); result.setup.parameters.has("overlay"))
      draw_step_button(canvas, clear, "Clear", "Removes the curves that were kept or loaded",
                       Change{{{"overlay", ""}}});
  }
  draw_legend(canvas, area, series);
}

PlotAxis noise_axis_for(const Result& result, const std::vector<Series>& series) {
  Range range{HUGE_VAL, -HUGE_VAL};
  const auto include = [&](double level) {
    range = {std::min(range.min, level), std::max(range.max, level)};
  };
  include(error_points(result).back().decibels);
  for (const Series& each : series) {
    for (const QPointF point : each.points) include(point.x());
  }
  const double margin = std::max(0.1, (range.max - range.min) / 40);
  return {.label = link_of(result) != nullptr ? "SNR, Es/N0 (dB)" : "Eb/N0 (dB)",
          .range = {range.min - margin, range.max + margin}};
}

void draw_progress(const Canvas& canvas, const PlotFrame& frame, const Result& result,
                   Qt::Alignment free_corner) {
  if (!next_batch(result)) return;
  canvas.paragraph(frame.area.adjusted(10, 8, -frame.area.width() / 2, -8), curve_progress(result),
                   {.colour = canvas.theme().muted, .align = Qt::AlignLeft | free_corner, .bold = true});
}

/// From just before a curve starts to fall, to its first point with no errors. That one is left out if it had
/// too few blocks to say more than the one before.
std::vector<CurvePoint> waterfall_of(const Curve& curve) {
  const auto& points = curve.points;
  const auto fall = std::ranges::find_if(points, [](const CurvePoint& point) { return point.bler < 1; });
  auto end = std::ranges::find(points, 0.0, &CurvePoint::bler);
  if (end != points.end() && (end == points.begin() || end->blocks >= (end - 1)->blocks)) ++end;
  return {fall - std::min<Index>(2, fall - points.begin()), end};
}

void add_srsran(const Theme& theme, const Result& result, std::vector<Series>& series) {
  if (link_of(result) != nullptr) return;
  const auto& problem = result.problem<DecodeProblem>();
  const std::vector<QPointF> recorded = srsran_curve(problem.code.bg, problem.code.zc, problem.decoding.rows);
  if (!recorded.empty() && problem.decoding.iterations == 10)
    series.push_back({"srsRAN Project, recorded", theme.muted, recorded, Qt::DashLine, 3, 8, Fill::hollow});
}

void draw_curve(Canvas& canvas, QRectF area, const Result& result) {
  if (error_points(result).empty()) return canvas.notice(area, curve_progress(result));
  const NoiseAxis axis = noise_axis(result);
  Curves curves = all_curves(result);
  std::vector<Series> series;
  double lowest = 0.01;
  for (int i = 0; i < std::ssize(curves); ++i) {
    series.push_back(style_of(canvas.theme(), result, curves[i], i));
    if (i < measured_count(result)) curves[i].points = waterfall_of(curves[i]);
    for (const CurvePoint& point : curves[i].points) {
      if (point.bler > 0) series.back().points.emplace_back(point.along(axis), point.bler);
      if (point.bler == 0 && point.blocks > 0) lowest = std::min(lowest, 1 / point.blocks);
    }
  }
  add_srsran(canvas.theme(), result, series);
  for (const Series& each : series) {
    for (const QPointF point : each.points) lowest = std::min(lowest, point.y());
  }
  draw_heading(canvas, area, result, series);
  const PlotFrame frame = draw_plot(canvas, area,
                                    {.x = noise_axis_for(result, series),
                                     .y = {.label = "Block error rate",
                                           .range = {lowest / 3, 1.4},
                                           .log_base = 10,
                                           .format = [](double rate) { return short_number(rate); }},
                                     .series = series});
  for (int i = 0; i < std::ssize(curves); ++i) {
    for (const CurvePoint& point : curves[i].points) {
      if (i < measured_count(result)) {
        draw_interval(canvas, frame, {point.along(axis), point.errors, point.blocks}, series[i].colour);
      } else if (point.bler > 0) {
        canvas.tip(centred({frame.pixel(point.along(axis), point.bler), QSizeF()}, {14, 14}),
                   qformat("{}\n{:g} dB: {:g}", curves[i].name, point.along(axis), point.bler));
      }
    }
  }
  draw_progress(canvas, frame, result, Qt::AlignBottom);
}

void draw_throughput(Canvas& canvas, QRectF area, const Result& result) {
  if (error_points(result).empty()) return canvas.notice(area, curve_progress(result));
  std::vector<Series> series;
  double highest = link_of(result)->bits_per_symbol();
  int number = 0;
  for (const Curve& curve : all_curves(result)) {
    Series each = style_of(canvas.theme(), result, curve, number++);
    for (const CurvePoint& point : curve.points) {
      if (std::isnan(point.throughput)) continue;
      each.points.emplace_back(point.snr, point.throughput);
      highest = std::max(highest, point.throughput);
    }
    if (!each.points.empty()) series.push_back(each);
  }
  const PlotAxis x = noise_axis_for(result, series);
  const std::vector<Series> measured = series;
  Series& shannon = series.emplace_back(
      Series{.name = "Shannon's limit", .colour = canvas.theme().muted, .line = Qt::DotLine});
  for (int i = 0; i <= 64; ++i) {
    const double snr = x.at(i / 64.0);
    shannon.points.emplace_back(snr, std::log2(1 + std::pow(10, snr / 10)));
  }
  draw_heading(canvas, area, result, series);
  const PlotFrame frame =
      draw_plot(canvas, area,
                {.x = x,
                 .y = {.label = "Payload bits a symbol", .range = {-0.04 * highest, 1.3 * highest}},
                 .series = series});
  for (const Series& each : measured) {
    for (const QPointF point : each.points) {
      canvas.tip(centred({frame.pixel(point.x(), point.y()), QSizeF()}, {14, 14}),
                 each.name + qformat("\n{:g} dB: {:.3g} bits a symbol", point.x(), point.y()));
    }
  }
  draw_progress(canvas, frame, result, Qt::AlignTop);
}

QString with_ending(const Result& result, const QString& caption) {
  if (!result.variants.empty()) {
    const Variant& last = result.variants.back();
    if (!last.result) return qt("The sweep ended early: " + last.refusal);
    if (!last.result->record.verdict.passed)
      return qt("The sweep ended early. " + last.result->record.verdict.summary());
  }
  const bool at_limit = share_of_work_done(result) >= 1 && !next_batch(result);
  return caption + (at_limit ? " The sweep ended when it had done all the work allowed." : "");
}

QString curve_caption(const Result& result) {
  if (link_of(result) != nullptr) {
    return with_ending(result,
                       measured_count(result) > 1
                           ? "The transport blocks still lost after each transmission, with 95% intervals."
                           : "The transport blocks that fail their CRC, with 95% intervals.");
  }
  const auto& problem = result.problem<DecodeProblem>();
  return with_ending(
      result,
      qformat("Base graph {}, Zc {}, rate {:.2f}, with up to {}. Bars are 95% intervals.", problem.code.bg,
              problem.code.zc, problem.rate(), counted(problem.decoding.iterations, "iteration")));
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

View link_curve_view() {
  View view = curve_view();
  view.example = {{"tbs", "552"}};
  return view;
}

View throughput_view() {
  View view = link_curve_view();
  view.name = "throughput";
  view.label = "Throughput";
  view.title = "Throughput against noise";
  view.caption = [](const Result& result) {
    return with_ending(
        result, "What arrives whole, over all the symbols sent. Only a block that fails is sent again.");
  };
  view.draw = draw_throughput;
  view.hint = {};
  return view;
}

/// Of the same sweep as `curve`.
View points_view(View curve) {
  curve.name = "points";
  curve.label = "Points";
  curve.caption = [](const Result& result) {
    return error_points(result).empty() || next_batch(result)
               ? curve_progress(result)
               : with_ending(result, "Every point of the curves. Once saved, they can be laid over another.");
  };
  curve.draw = [](Canvas& canvas, QRectF area, const Result& result) {
    draw_sheet(canvas, area, points_of(result));
  };
  curve.sheet = points_of;
  curve.hint = {};
  return curve;
}

}  // namespace gx::ui
