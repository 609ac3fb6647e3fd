#include <cmath>

#include "compute/core/text.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/timing_charts.h"
#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

double swept_value(const Record& record, const ParameterSpec& swept) {
  return qt(parameter_of(record, swept.name)).toDouble();
}

/// Logarithmic where the values span more than a factor of `log_from`.
PlotAxis axis_over(QString label, Extent extent, double log_base, double log_from) {
  if (extent.empty()) extent = {0, 1};
  if (extent.low > 0 && extent.high > log_from * extent.low) {
    const double pad = std::pow(extent.high / extent.low, 0.04);
    return {
        .label = label + ", log scale", .range = {extent.low / pad, extent.high * pad}, .log_base = log_base};
  }
  const double pad = extent.high > extent.low ? (extent.high - extent.low) * 0.04 : 1;
  return {.label = std::move(label), .range = {extent.low - pad, extent.high + pad}};
}

std::vector<Series> lines_of(const std::vector<Record>& records, const ParameterSpec& swept,
                             const std::vector<std::string>& others, const Theme& theme) {
  std::vector<Series> lines;
  for (const Record& record : records) {
    const QString name = series_name(record, others);
    auto line = std::ranges::find(lines, name, &Series::name);
    if (line == lines.end()) {
      line = lines.insert(
          line,
          {.name = name, .colour = theme.series(lines.size()), .marker = static_cast<int>(lines.size())});
    }
    line->points.emplace_back(swept_value(record, swept),
                              record.verdict.passed ? record.timing.kernel.median_ms : NAN);
  }
  return lines;
}

void draw_sweep(Canvas& canvas, QRectF area, const std::vector<Record>& records, const ParameterSpec& swept,
                const std::vector<std::string>& others) {
  Extent values;
  Extent times;
  for (const Record& record : records) {
    values.include({swept_value(record, swept), swept_value(record, swept)});
    if (record.verdict.passed) times.include({record.timing.kernel.q1_ms, record.timing.kernel.q3_ms});
  }
  Plot plot{
      .x = axis_over(qt(swept.label + " " + swept.name + (swept.unit.empty() ? "" : " (" + swept.unit + ")")),
                     values, 2, 30),
      .y = axis_over("Kernel time", times, 10, 30),
      .series = lines_of(records, swept, others, canvas.theme())};
  if (plot.y.log_base == 0) plot.y.range.min = 0;
  plot.y.format = [](double milliseconds) { return qt(format_time(milliseconds)); };
  plot.x.whole_numbers = swept.kind == ParameterKind::integer;
  if (plot.x.whole_numbers) plot.x.format = [](double value) { return qt(format_count(value)); };
  draw_legend(canvas, area, plot.series);
  const PlotFrame frame = draw_plot(canvas, area, plot);

  for (const Record& record : records) {
    const auto pixel = [&](double milliseconds) {
      return frame.pixel(swept_value(record, swept), milliseconds);
    };
    if (record.verdict.passed) {
      const QColor colour =
          std::ranges::find(plot.series, series_name(record, others), &Series::name)->colour;
      canvas.line(pixel(record.timing.kernel.q1_ms), pixel(record.timing.kernel.q3_ms), colour, 1.5);
    } else {
      canvas.text(centred({pixel(plot.y.range.min) - QPointF(0, 10), QSizeF()}, {60, 16}), "✗ wrong",
                  {.pixels = 12, .colour = canvas.theme().bad});
    }
  }
}

}  // namespace

Figure sweep_chart(const std::vector<Record>& records, const ParameterSpec& swept,
                   const std::vector<std::string>& others) {
  if (records.empty()) return kernel_chart({});
  const auto measured =
      std::ranges::max(records, {}, [](const Record& record) { return record.timing.measured; });
  return {.title = qt(records.front().experiment + ": kernel time against " + swept.name),
          .caption = qt("Median time without transfers, " + name_of(measured.timing.cache) +
                        " cache. Whiskers span the quartiles."),
          .origin = devices_of(records),
          .draw = [=](Canvas& canvas, QRectF area) { draw_sweep(canvas, area, records, swept, others); }};
}

}  // namespace gx::ui
