#include "ui/primitives/track.h"

#include <cmath>

#include "compute/core/text.h"

namespace gx::ui {
namespace {

constexpr double label_height = 18;

/// Includes zero, with room at the ends for the bars' numbers.
Range value_range(Extent extent, double height) {
  constexpr double drawable = 1e200;
  extent.include({0, 0});
  extent = {std::max(extent.low, -drawable), std::min(extent.high, drawable)};
  if (extent.high - extent.low < 1 / drawable) extent.high = 1;
  const double room =
      (extent.high - extent.low) * label_height / std::max(height - 2 * label_height, label_height);
  return {extent.low - (extent.low < 0 ? room : 0), extent.high + room};
}

double y_of(const PlotFrame& frame, double value) {
  return frame.pixel(0, std::clamp(value, frame.y.range.min, frame.y.range.max)).y();
}

void draw_bars(const Canvas& canvas, const PlotFrame& frame, const Array& array, Span span,
               const Track& track) {
  const double pitch = frame.area.width() / static_cast<double>(span.count);
  const double width = std::min(pitch * 0.72, 56.0);
  const int digits = pitch > 70 ? 5 : 2 + static_cast<int>(pitch > 44);
  const auto label = [&](Index i) {
    return !is_float(array.type()) && pitch > 84 ? qt(array.text_at(i)) : short_number(array.at(i), digits);
  };
  bool labels_fit = true;
  for (Index i = span.first; i < span.end() && labels_fit; ++i)
    labels_fit = Canvas::text_width(label(i), {.pixels = 10}) < pitch;

  for (Index i = span.first; i < span.end(); ++i) {
    const double value = std::isfinite(array.at(i)) ? array.at(i) : 0;
    const double x = frame.pixel(static_cast<double>(i), 0).x();
    const double top = y_of(frame, value);
    const QRectF bar = QRectF(x - width / 2, top, width, y_of(frame, 0) - top).normalized();
    canvas.box(bar.adjusted(0, bar.height() < 1.5 ? -1.5 : 0, 0, 0),
               i == track.marked ? canvas.theme().series(1) : track.colour, std::min(3.0, width / 6));
    if (!labels_fit) continue;
    canvas.text({x - pitch / 2, value < 0 ? top : top - label_height - 1, pitch, label_height}, label(i),
                {.bold = i == track.marked});
  }
}

void draw_band(const Canvas& canvas, const PlotFrame& frame, const Envelope& envelope, Span span,
               const QColor& colour) {
  const auto columns = std::min(span.count, static_cast<Index>(frame.area.width()));
  const double width = frame.area.width() / static_cast<double>(columns);
  QList<QRectF> strokes;
  for (Index column = 0; column < columns; ++column) {
    // Each column reaches into the next, so that a smooth curve has no gaps.
    const Extent extent =
        envelope.extent(span.first + span.count * column / columns,
                        std::min(span.end(), span.first + span.count * (column + 1) / columns + 1));
    if (extent.empty()) continue;
    const double top = y_of(frame, extent.high) - 0.6;
    strokes << QRectF(frame.area.left() + static_cast<double>(column) * width, top, width + 0.6,
                      y_of(frame, extent.low) + 0.6 - top);
  }
  canvas.painter().setPen(Qt::NoPen);
  canvas.painter().setBrush(colour);
  canvas.painter().drawRects(strokes);
}

}  // namespace

PlotFrame draw_track(Canvas& canvas, const QRectF& area, const Result& result, const Track& track) {
  const Array& array = result.arrays[track.array];
  const Envelope& envelope = result.envelopes[track.array];
  const Span span = canvas.visible(0, 1, array.size()).columns;
  const int bottom_margin = track.shows_indices ? 40 : 8;
  const PlotAxis indices{
      .label = track.shows_indices ? "Index" : "",
      .range = {static_cast<double>(span.first) - 0.5, static_cast<double>(span.end()) - 0.5},
      .whole_numbers = true,
      .grid = false,
      .format = [&](double index) { return track.shows_indices ? qt(format_count(index + 0.0)) : QString(); },
      .margin = bottom_margin};
  const PlotAxis values{
      .label = track.label,
      .range = value_range(envelope.extent(span.first, span.end()), area.height() - bottom_margin),
      .whole_numbers = !is_float(array.type()),
      .format = [](double value) { return short_number(value); },
      .margin = 74};
  PlotFrame frame = draw_plot(canvas, area, {.x = indices, .y = values});

  if (static_cast<double>(span.count) * 4 <= frame.area.width()) {
    draw_bars(canvas, frame, array, span, track);
  } else {
    draw_band(canvas, frame, envelope, span, track.colour);
  }
  canvas.zoomable(frame.area, 0, 1, array.size());
  canvas.tip(frame.area, [array, span, label = track.label, inside = frame.area](QPointF point) {
    const Index i = span.at((point.x() - inside.left()) / inside.width());
    return QString("%1[%2] = %3").arg(label, qt(format_count(static_cast<double>(i))), qt(array.text_at(i)));
  });
  return frame;
}

}  // namespace gx::ui
