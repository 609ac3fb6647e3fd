#include <cmath>

#include "compute/core/text.h"
#include "ui/charts/record_rows.h"
#include "ui/charts/timing_charts.h"

namespace gx::ui {
namespace {

double percent_off(const Record& record, double milliseconds) {
  return 100 * (milliseconds / record.timing.kernel.median_ms - 1);
}

/// Wide enough for the bulk of each record's samples. Those beyond it pile up at its ends.
PlotAxis offset_axis(const Records& records) {
  double reach = 1;
  for (const SharedRecord& record : records) reach = std::max(reach, 500 * record->timing.kernel.spread());
  return {.label = "Time of each sample, against its kernel's median",
          .range = {-std::min(reach, 100.0), std::min(1.5 * reach, 300.0)},
          .format = [](double percent) { return (percent > 0 ? "+" : "") + short_number(percent) + "%"; }};
}

double draw_histogram(const Canvas& canvas, const PlotFrame& frame, const QRectF& row, const Record& record,
                      const Series& look) {
  const auto x_of = [&](double milliseconds) {
    return std::max(frame.area.left(),
                    std::min(frame.pixel(percent_off(record, milliseconds), 0).x(), frame.area.right()));
  };
  const Array& samples = record.timing.samples_ms;
  const Span bins{0, 60};
  std::vector<double> counts(bins.count);
  for (Index i = 0; i < samples.size(); ++i)
    ++counts[bins.at((x_of(samples.at(i)) - frame.area.left()) / frame.area.width())];

  const double floor = row.bottom() - std::min(6.0, row.height() / 5);
  const double width = frame.area.width() / static_cast<double>(bins.count);
  const double unit = (floor - row.top() - 2) / std::max(1.0, std::ranges::max(counts));
  for (Index bin = 0; bin < bins.count; ++bin) {
    if (counts[bin] == 0) continue;
    const double height = std::max(1.5, counts[bin] * unit);
    canvas.box({frame.area.left() + width * static_cast<double>(bin), floor - height, width - 0.6, height},
               look.colour);
  }
  const Statistics& kernel = record.timing.kernel;
  canvas.line({x_of(kernel.q1_ms), floor + 2},
              {std::max(x_of(kernel.q3_ms), x_of(kernel.q1_ms) + 1), floor + 2}, canvas.theme().text, 2);
  return frame.area.right();
}

QString remark_on(const Record& record) {
  const Timing& timing = record.timing;
  return qt(record.time_text() + "  ·  " +
            (timing.samples_ms.size() > 0 ? counted(static_cast<double>(timing.kernel.samples), "sample")
                                          : "quartiles only") +
            (record.doubts().empty() ? "" : " ⚠ " + record.doubts()));
}

}  // namespace

Figure samples_chart(Records records, const SharedRecord& baseline) {
  std::erase_if(
      records, [](const SharedRecord& record) { return record->verdict.passed && !record->timing.measured; });
  if (records.empty()) return notice_figure("Press Measure to see how each kernel's samples are spread.");
  const auto rows = std::make_shared<const RecordRows>(std::move(records), baseline, remark_on);
  return {.title = rows->title + ": the samples",
          .caption = method_of(rows->records) +
                     " A line spans the quartiles, and samples beyond the axis are at its ends.",
          .origin = devices_of(rows->records),
          .draw = [rows](Canvas& canvas, QRectF area) {
            draw_rows(canvas, area, *rows, {offset_axis, {}, draw_histogram});
          }};
}

}  // namespace gx::ui
