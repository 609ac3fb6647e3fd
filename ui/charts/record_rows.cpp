#include "ui/charts/record_rows.h"

#include "ui/drawing/zoomed_plot.h"

namespace gx::ui {
namespace {

constexpr double lowest_row = 11;

QString device_name(const Record& record) {
  return device_label(record) + (record.recording.empty() ? qt("  " + record.device.name) : QString());
}

/// The rows whose devices are not hidden.
std::vector<std::size_t> switch_devices(Canvas& canvas, QRectF& area, const Records& records) {
  std::vector<Series> devices;
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const QString name = device_name(*records[i]);
    if (std::ranges::count(devices, name, &Series::name) == 0)
      devices.push_back({.name = name, .colour = canvas.theme().muted, .line = Qt::NoPen});
    if (!canvas.viewpoint().hidden.contains(name)) shown.push_back(i);
  }
  // The rows name their devices too, so a short panel can do without a legend for one.
  if (devices.size() > 1 || shown.empty() || area.height() > 16.0 * static_cast<double>(shown.size()) + 64)
    draw_switches(canvas, area, devices);
  return shown;
}

}  // namespace

RecordRows::RecordRows(Records all, const std::function<QString(const Record&)>& remark_of)
    : records(std::move(all)) {
  const std::vector<std::string> varying = distinguishing(records);
  for (const SharedRecord& record : records) {
    names.push_back(series_name(*record, varying));
    remarks.push_back(record->verdict.passed ? remark_of(*record) : QString("✗ wrong result"));
  }
}

void draw_rows(Canvas& canvas, QRectF area, const RecordRows& rows, const RowStyle& style) {
  std::vector<std::size_t> shown = switch_devices(canvas, area, rows.records);
  if (shown.empty()) return;
  Records in_view;
  for (const std::size_t i : shown) in_view.push_back(rows.records[i]);
  PlotAxis axis = style.axis(in_view);

  // Where there are too many rows, the wheel zooms into them instead of the axis.
  const auto all = std::ssize(shown);
  const auto room = std::max<Index>(1, static_cast<Index>((area.height() - 46) / lowest_row));
  const Span span = canvas.visible(1, all, 1).rows;
  if (all > room)
    shown = {shown.begin() + span.first, shown.begin() + span.first + std::min(span.count, room)};
  if (all > room)
    axis.label +=
        QString("; rows %1 to %2 of %3").arg(span.first + 1).arg(span.first + std::ssize(shown)).arg(all);
  const auto count = static_cast<double>(shown.size());
  area.setHeight(std::min(area.height(), 150 * count + 48));
  const TextStyle text{.pixels = std::clamp(static_cast<int>((area.height() - 44) / count) - 2, 9, 13)};

  double name_width = 0;
  double remark_width = 0;
  for (const std::size_t i : shown) {
    name_width = std::max(name_width, Canvas::text_width(rows.names[i], text) + 28);
    remark_width = std::max(remark_width, Canvas::text_width(rows.remarks[i], text));
  }
  name_width = std::min(name_width, area.width() * 0.38);
  const double right = area.right();
  take_right(area, std::min(remark_width, area.width() * 0.42) - 12);
  const PlotAxis side{.range = {0, 1},
                      .grid = false,
                      .format = [](double) { return QString(); },
                      .margin = static_cast<int>(name_width)};
  const PlotFrame frame = draw_plot(canvas, area, zoomed(canvas, {.x = axis, .y = side}));
  all > room ? canvas.zoomable(frame.area, 1, all, 1) : canvas.zoomable(frame.area, 0, 1, zoom_steps);

  QRectF rest(area.left(), frame.area.top(), right - area.left(), frame.area.height());
  for (const std::size_t i : shown) {
    const SharedRecord& record = rows.records[i];
    QRectF row = take_top(rest, frame.area.height() / count);
    canvas.tip(row, [record](QPointF) { return timing_details(*record); });
    QRectF name = take_left(row, name_width);
    Series look = kernel_style(canvas.theme(), *record);
    look.marker_size = std::min(8.0, row.height() - 3);
    draw_marker(canvas, take_right(name, 22).center(), look);
    canvas.text(name, rows.names[i], {.pixels = text.pixels, .align = align_right});
    if (record->verdict.passed) row.setLeft(style.draw(canvas, frame, row, *record));
    canvas.text(row.adjusted(8, 0, 0, 0), rows.remarks[i],
                {.pixels = text.pixels,
                 .colour = record->verdict.passed ? canvas.theme().text : canvas.theme().bad,
                 .align = align_left});
  }
}

}  // namespace gx::ui
