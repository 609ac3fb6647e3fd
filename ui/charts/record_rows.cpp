#include "ui/charts/record_rows.h"

#include "compute/core/text.h"
#include "ui/charts/kernel_looks.h"
#include "ui/drawing/zoomed_plot.h"

namespace gx::ui {
namespace {

constexpr double lowest_row = 11;

QString device_name(const Record& record) {
  return device_label(record) + (record.recording.empty() ? qt("  " + record.device.name) : QString());
}

/// The rows whose devices are not hidden.
std::vector<std::size_t> switch_devices(Canvas& canvas, QRectF& area, const Records& records,
                                        ChartStyles& styles) {
  std::vector<Series> devices;
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const QString name = device_name(*records[i]);
    if (std::ranges::count(devices, name, &Series::name) == 0)
      devices.push_back({.name = name,
                         .colour = canvas.theme().muted,
                         .line = Qt::NoPen,
                         .marker = 1,
                         .fill = styles.of(*records[i], name).fill});
    if (!canvas.viewpoint().hidden.contains(name)) shown.push_back(i);
  }
  // The rows name their devices too, so a short panel does without the legend.
  if (shown.size() < records.size() ||
      area.height() > (devices.size() > 1 ? lowest_row : 16) * static_cast<double>(shown.size()) + 66)
    draw_switches(canvas, area, devices);
  return shown;
}

/// Under a legend of one device, the rows need not repeat it.
std::vector<QString> short_names(const RecordRows& rows) {
  const Record& first = *rows.records.front();
  const auto is_same = [&](const SharedRecord& record) { return device_name(*record) == device_name(first); };
  if (!std::ranges::all_of(rows.records, is_same)) return rows.names;
  std::vector<QString> names = rows.names;
  for (QString& name : names) name.remove(" on " + device_label(first));
  return names;
}

}  // namespace

RecordRows::RecordRows(Records all, const SharedRecord& baseline,
                       const std::function<QString(const Record&)>& remark_of)
    : records(std::move(all)) {
  Records others = records;
  if (others.size() > 1) std::erase(others, baseline);
  const std::vector<std::string> varying = distinguishing(others);
  title = qt(varying.empty() ? others.front()->title
                             : others.front()->experiment + " by " + listed(varying, "and"));
  for (const SharedRecord& record : records) {
    names.push_back(record == baseline ? "Baseline: " + series_name(*record, {})
                                       : series_name(*record, varying));
    remarks.push_back(record->verdict.passed ? remark_of(*record) : QString("✗ wrong result"));
  }
}

void draw_rows(Canvas& canvas, QRectF area, const RecordRows& rows, const RowStyle& style) {
  const double top = area.top();
  ChartStyles styles(canvas.theme());
  std::vector<std::size_t> shown = switch_devices(canvas, area, rows.records, styles);
  if (shown.empty()) return;
  const std::vector<QString> names =
      area.top() > top && canvas.viewpoint().on_screen ? short_names(rows) : rows.names;
  Records in_view;
  for (const std::size_t i : shown) in_view.push_back(rows.records[i]);
  PlotAxis axis = style.axis(in_view);

  // Where there are too many rows, the wheel zooms into them instead of the axis.
  const auto all = std::ssize(shown);
  const auto room = std::max<Index>(1, static_cast<Index>((area.height() - 46) / lowest_row));
  const Span span = canvas.visible(1, all, 1).rows;
  if (all > room) {
    // A user's own kernel must not be the one that is cut off.
    std::ranges::stable_partition(shown, [&](std::size_t i) { return is_users(*rows.records[i]); });
    shown = {shown.begin() + span.first, shown.begin() + span.first + std::min(span.count, room)};
    axis.label +=
        QString("; rows %1 to %2 of %3 fit").arg(span.first + 1).arg(span.first + std::ssize(shown)).arg(all);
  }
  const auto count = static_cast<double>(shown.size());
  area.setHeight(std::min(area.height(), 150 * count + 48));
  TextStyle text{.pixels = std::clamp(static_cast<int>((area.height() - 44) / count) - 2, 9, 13)};

  const auto crowds = [&](std::size_t i) {
    return Canvas::text_width(names[i] + rows.remarks[i], text) > 0.66 * area.width();
  };
  while (text.pixels > 11 && std::ranges::any_of(shown, crowds)) --text.pixels;
  double name_width = 0;
  for (const std::size_t i : shown)
    name_width = std::max(name_width, Canvas::text_width(names[i], text) + 28);
  name_width = std::min(name_width, area.width() * 0.42);
  // As wide as leaves each row room for its remark.
  const double room_across = area.width() - name_width;
  double plot_width = room_across - 24;
  for (const std::size_t i : shown) {
    const bool fills = !style.reach || !canvas.viewpoint().zoom.empty();
    const double share =
        fills ? 1
              : PlotFrame{{0, 0, 1, 1}, axis, axis}.pixel(style.reach(*rows.records[i]), axis.range.max).x();
    if (share > 0)
      plot_width =
          std::min(plot_width, (room_across - Canvas::text_width(rows.remarks[i], text) - 14) / share);
  }
  const double right = area.right();
  area.setWidth(name_width + std::max(plot_width, room_across * 0.3) + 24);
  const PlotAxis side = row_axis(static_cast<int>(name_width));
  const PlotFrame frame = draw_plot(canvas, area, zoomed(canvas, {.x = axis, .y = side}));
  all > room ? canvas.zoomable(frame.area, 1, all, 1) : canvas.zoomable(frame.area, 0, 1, zoom_steps);

  QRectF rest(area.left(), frame.area.top(), right - area.left(), frame.area.height());
  for (bool striped = false; const std::size_t i : shown) {
    const SharedRecord& record = rows.records[i];
    QRectF row = take_top(rest, frame.area.height() / count);
    // Stripes lead the eye from a name to a mark that may be far from it.
    QColor stripe = canvas.theme().muted;
    stripe.setAlpha(16);
    if (std::exchange(striped, !striped)) canvas.box(row, stripe);
    canvas.tip(row, [record](QPointF) { return timing_details(*record); });
    QRectF name = take_left(row, name_width);
    Series look = styles.of(*record, device_name(*record));
    look.marker_size = std::min(look.marker_size, row.height() - 3);
    draw_marker(canvas, take_right(name, 22).center(), look);
    canvas.text(name, names[i], {.pixels = text.pixels, .align = align_right});
    if (record->verdict.passed) row.setLeft(style.draw(canvas, frame, row, *record, look));
    canvas.text(row.adjusted(8, 0, 0, 0), rows.remarks[i],
                {.pixels = text.pixels,
                 .colour = record->verdict.passed ? canvas.theme().text : canvas.theme().bad,
                 .align = align_left});
  }
}

}  // namespace gx::ui
