#include <cmath>

#include "compute/core/text.h"
#include "ui/charts/library_ratios.h"
#include "ui/charts/record_rows.h"
#include "ui/charts/timing_charts.h"

namespace gx::ui {
namespace {

PlotAxis time_axis(const Records& records) {
  Extent times;
  for (const SharedRecord& record : records) {
    const Statistics& kernel = record->timing.kernel;
    if (record->verdict.passed && kernel.q1_ms > 0) times.include({kernel.q1_ms, kernel.q3_ms});
  }
  if (times.empty()) times = {1, 1};
  // Bars say more than marks do, for as long as the shortest can be seen.
  if (times.high < 150 * times.low)
    return {.label = "Time (shorter is faster)", .range = {0, times.high}, .format = time_tick};
  return {.label = "Time (shorter is faster), log scale",
          .range = {times.low / 1.6, times.high * 1.3},
          .log_base = 10,
          .format = time_tick};
}

/// Equal for the kernels that ran one problem in one place and in one way.
std::string contest_of(const Record& record) {
  return record.recording + '\n' + record.device.id.text() + '\n' + name_of(record.timing.cache) +
         record.problem_key();
}

/// For each contest, the kernel that `library` stands for.
std::map<std::string, SharedRecord> libraries_in(const Records& records) {
  std::map<std::string, SharedRecord> libraries;
  for (const SharedRecord& record : records) {
    if (!record->kernel.is_library || !record->timing.measured) continue;
    SharedRecord& library = libraries[contest_of(*record)];
    if (!library || record->rung > library->rung) library = record;
  }
  return libraries;
}

QString result_text(const Record& record, const Record* library) {
  QStringList parts{qt(record.time_text() + (record.doubts().empty() ? "" : " ⚠ " + record.doubts()))};
  if (!record.timing.measured) return parts.front();
  parts << qt(record.headline_rate());
  if (library != nullptr && library != &record) {
    const double ratio = library->timing.kernel.median_ms / record.timing.kernel.median_ms;
    parts << ratio_text(ratio) + " " + qt(library->kernel.name);
  } else if (const auto share = record.share_of_copy()) {
    parts << qt(format_share(*share) + " of copy");
  }
  parts.removeAll(QString());
  return parts.join(QStringLiteral("  ·  "));
}

double draw_time(const Canvas& canvas, const PlotFrame& frame, const QRectF& row, const Record& record,
                 const Series& look) {
  const Theme& theme = canvas.theme();
  const auto x_of = [&](double milliseconds) {
    return std::clamp(frame.pixel(milliseconds, 0).x(), frame.area.left() + 1,
                      std::max(frame.area.left() + 1, frame.area.right()));
  };
  const Statistics& kernel = record.timing.kernel;
  const QPointF median(x_of(kernel.median_ms), row.center().y());
  const double thickness = std::clamp(row.height() * 0.62, 3.0, 64.0);
  const auto draw_whiskers = [&](double half) {
    if (!record.timing.measured || kernel.spread() == 0) return median.x();
    canvas.line({x_of(kernel.q1_ms), median.y()}, {x_of(kernel.q3_ms), median.y()}, theme.text, 1.2);
    for (const double quartile : {kernel.q1_ms, kernel.q3_ms})
      canvas.line({x_of(quartile), median.y() - half}, {x_of(quartile), median.y() + half}, theme.text, 1.2);
    return x_of(kernel.q3_ms);
  };
  // A single run is only a hint, so it is faint.
  const QColor colour = record.timing.measured ? look.colour : theme.tint(look.colour, 0.4);
  // A bar's length means something only from zero, which a logarithmic or zoomed axis lacks.
  if (frame.x.range.min == 0) {
    draw_filled_bar(
        canvas, {QPointF(frame.area.left(), median.y() - thickness / 2), median + QPointF(0, thickness / 2)},
        colour, look.fill);
    return draw_whiskers(thickness / 4);
  }
  const double end = draw_whiskers(2.5);
  const double size = std::clamp(thickness, 7.0, 14.0);
  if (kernel.median_ms >= frame.x.range.min && kernel.median_ms <= frame.x.range.max)
    draw_shape(canvas, median, look.marker.value_or(0), size, colour, look.fill);
  return std::max(end, median.x() + size / 2);
}

}  // namespace

Figure kernel_chart(Records records, const SharedRecord& baseline) {
  if (records.empty()) return notice_figure("Nothing has been timed yet.");
  auto libraries = libraries_in(records);
  const auto rows = std::make_shared<RecordRows>(std::move(records), baseline, [&](const Record& record) {
    return result_text(record, libraries[contest_of(record)].get());
  });
  const auto reach = [](const Record& record) { return record.timing.kernel.q3_ms; };
  const bool has_ratios = !QStringList(rows->remarks.begin(), rows->remarks.end()).filter("×").isEmpty();
  return {.title = rows->title,
          .caption = method_of(rows->records) +
                     (has_spread(rows->records) ? " Whiskers span the quartiles." : "") +
                     (has_ratios ? " × is speed over the library's." : ""),
          .origin = devices_of(rows->records),
          .draw = [rows, reach](Canvas& canvas, QRectF area) {
            draw_rows(canvas, area, *rows, {time_axis, reach, draw_time});
          }};
}

}  // namespace gx::ui
