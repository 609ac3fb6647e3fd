#include <cmath>

#include "compute/core/text.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/timing_charts.h"
#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

PlotAxis time_axis(const std::vector<Record>& records) {
  Extent times;
  for (const Record& record : records) {
    const Statistics& kernel = record.timing.kernel;
    if (record.verdict.passed && kernel.q1_ms > 0) times.include({kernel.q1_ms, kernel.q3_ms});
  }
  if (times.empty()) times = {1, 1};
  const auto format = [](double milliseconds) {
    return milliseconds > 0 ? qt(format_time(milliseconds)) : QString("0");
  };
  if (times.high < 50 * times.low)
    return {.label = "Kernel time (shorter is faster)", .range = {0, times.high}, .format = format};
  return {.label = "Kernel time (shorter is faster), log scale",
          .range = {std::pow(10, std::floor(std::log10(times.low / 1.5))), times.high},
          .log_base = 10,
          .format = format};
}

QString result_text(const Record& record) {
  if (!record.verdict.passed) return QStringLiteral("✗ wrong result");
  QStringList parts{qt(record.time_text())};
  if (!record.timing.measured) return parts.front();
  parts << qt(record.headline_rate());
  if (const auto share = record.share_of_copy()) parts << qt(format_share(*share) + " of copy");
  parts.removeAll(QString());
  return parts.join(QStringLiteral("  ·  "));
}

void draw_bar(const Canvas& canvas, const PlotFrame& frame, const QRectF& row, const Record& record) {
  const Theme& theme = canvas.theme();
  const auto x_of = [&](double milliseconds) {
    return std::max(frame.area.left() + 1, frame.pixel(milliseconds, 0).x());
  };
  const Statistics& kernel = record.timing.kernel;
  const double middle = row.center().y();
  const double thickness = std::clamp(row.height() * 0.62, 3.0, 64.0);
  const QRectF bar(frame.area.left(), middle - thickness / 2, x_of(kernel.median_ms) - frame.area.left(),
                   thickness);
  const QColor colour = device_colour(theme, record.device);
  if (!record.timing.measured) return canvas.box(bar, theme.tint(colour, 0.2), 2, colour);
  canvas.box(bar, colour, 2);
  canvas.line({x_of(kernel.q1_ms), middle}, {x_of(kernel.q3_ms), middle}, theme.text, 1.2);
  for (const double quartile : {kernel.q1_ms, kernel.q3_ms}) {
    canvas.line({x_of(quartile), middle - thickness / 4}, {x_of(quartile), middle + thickness / 4},
                theme.text, 1.2);
  }
}

void draw_devices(const Canvas& canvas, QRectF& area, const std::vector<Record>& records) {
  std::vector<Series> devices;
  for (const Record& record : records) {
    const QString name = qt(record.device.id + "  " + record.device.name);
    if (std::ranges::count(devices, name, &Series::name) > 0) continue;
    devices.push_back(
        {.name = name, .colour = device_colour(canvas.theme(), record.device), .line = Qt::NoPen});
  }
  draw_legend(canvas, area, devices);
}

void draw_bars(Canvas& canvas, QRectF area, const std::vector<Record>& records,
               const std::vector<std::string>& varying) {
  const auto count = static_cast<double>(records.size());
  // The bars' labels name their devices too, so a short panel can do without the legend.
  if (area.height() > 16 * count + 64) draw_devices(canvas, area, records);
  area.setHeight(std::min(area.height(), 150 * count + 48));
  const int pixels = std::clamp(static_cast<int>((area.height() - 44) / count) - 2, 8, 13);

  double name_width = 0;
  double result_width = 0;
  for (const Record& record : records) {
    name_width =
        std::max(name_width, Canvas::text_width(series_name(record, varying), {.pixels = pixels}) + 12);
    result_width = std::max(result_width, Canvas::text_width(result_text(record), {.pixels = pixels}));
  }
  name_width = std::min(name_width, area.width() * 0.3);
  const double right = area.right();
  take_right(area, std::min(result_width, area.width() * 0.42) - 12);
  const PlotAxis rows{.range = {0, 1},
                      .grid = false,
                      .format = [](double) { return QString(); },
                      .margin = static_cast<int>(name_width)};
  const PlotFrame frame = draw_plot(canvas, area, {.x = time_axis(records), .y = rows});

  QRectF rest(area.left(), frame.area.top(), right - area.left(), frame.area.height());
  for (const Record& record : records) {
    QRectF row = take_top(rest, frame.area.height() / count);
    canvas.tip(row, timing_details(record));
    canvas.text(take_left(row, name_width).adjusted(0, 0, -8, 0), series_name(record, varying),
                {.pixels = pixels, .align = align_right});
    if (record.verdict.passed) {
      draw_bar(canvas, frame, row, record);
      row.setLeft(std::max(frame.area.left(), frame.pixel(record.timing.kernel.q3_ms, 0).x()));
    }
    canvas.text(row.adjusted(8, 0, 0, 0), result_text(record),
                {.pixels = pixels,
                 .colour = record.verdict.passed ? canvas.theme().text : canvas.theme().bad,
                 .align = align_left});
  }
}

}  // namespace

Figure kernel_chart(std::vector<Record> records, const std::vector<std::string>& varying) {
  if (records.empty()) {
    return {.draw = [](Canvas& canvas, QRectF area) {
      canvas.notice(area, QStringLiteral("Nothing has been timed yet."));
    }};
  }
  const auto measured =
      std::ranges::find_if(records, [](const Record& record) { return record.timing.measured; });
  const QString caption = measured == records.end()
                              ? QString("A single run, without transfers.")
                              : qt("Median time without transfers, " + name_of(measured->timing.cache) +
                                   " cache. Whiskers span the quartiles.");
  Figure figure{.title = qt(varying.empty() ? records.front().title
                                            : records.front().experiment + " by " + listed(varying, "and")),
                .caption = caption,
                .origin = devices_of(records)};
  figure.draw = [records = std::move(records), varying](Canvas& canvas, QRectF area) {
    draw_bars(canvas, area, records, varying);
  };
  return figure;
}

}  // namespace gx::ui
