#include "ui/labs/primitives/track.h"

#include <cmath>

#include "compute/core/text.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using primitives::ArrayProblem;
using primitives::Scope;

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

/// The pixel where an input's place begins, kept inside the frame.
double edge_of(const PlotFrame& frame, Index input) {
  return std::clamp(frame.pixel(static_cast<double>(input) - 0.5, 0).x(), frame.area.left(),
                    frame.area.right());
}

/// The most digits, if any, at which all the numbers fit side by side.
int label_digits(const Array& array, Span elements, double pitch) {
  for (int digits = is_float(array.type()) ? 5 : 12; digits >= 2; --digits) {
    double widest = 0;
    for (Index i = elements.first; i < elements.end() && widest < pitch; ++i) {
      widest = std::max(
          widest, Canvas::text_width(short_number(array.at(i), digits), {.pixels = digits > 2 ? 13 : 10}));
    }
    if (widest + 5 <= pitch) return digits;
  }
  return 0;
}

void draw_bars(const Canvas& canvas, const PlotFrame& frame, const Track& track, Span elements,
               double pitch) {
  const int digits = label_digits(track.array, elements, pitch);
  for (Index i = elements.first; i < elements.end(); ++i) {
    const double left = edge_of(frame, i * track.span);
    const double room = edge_of(frame, (i + 1) * track.span) - left;
    const double middle = left + room / 2;
    const double width = std::min(room * 0.72, track.span > 1 ? 120.0 : 56.0);
    const double value = std::isfinite(track.array.at(i)) ? track.array.at(i) : 0;
    const double top = y_of(frame, value);
    const QRectF bar = QRectF(middle - width / 2, top, width, y_of(frame, 0) - top).normalized();
    const bool marked = track.marked && track.marked(i);
    canvas.box(bar.adjusted(0, bar.height() < 1.5 ? -1.5 : 0, 0, 0),
               marked ? canvas.theme().series(1) : track.colour, std::min(3.0, width / 6));
    if (digits == 0) continue;
    canvas.text({middle - pitch / 2 + 2, value < 0 ? top : top - label_height - 1, pitch - 4, label_height},
                short_number(track.array.at(i), digits), {.pixels = digits > 2 ? 13 : 11, .bold = marked});
  }
}

void draw_band(const Canvas& canvas, const PlotFrame& frame, const Track& track, Span elements) {
  const auto columns = std::min(elements.count, static_cast<Index>(frame.area.width()));
  const double width = frame.area.width() / static_cast<double>(columns);
  QList<QRectF> strokes;
  for (Index column = 0; column < columns; ++column) {
    // Each column reaches into the next, so that a smooth curve has no gaps.
    const Extent extent = track.envelope.extent(
        elements.first + elements.count * column / columns,
        std::min(elements.end(), elements.first + elements.count * (column + 1) / columns + 1));
    if (extent.empty()) continue;
    const double top = y_of(frame, extent.high) - 0.6;
    strokes << QRectF(frame.area.left() + static_cast<double>(column) * width, top, width + 0.6,
                      y_of(frame, extent.low) + 0.6 - top);
  }
  canvas.painter().setPen(Qt::NoPen);
  canvas.painter().setBrush(track.colour);
  canvas.painter().drawRects(strokes);
}

struct Boundary {
  Series key;
  Index spacing = 0;
};

std::vector<Boundary> boundaries_of(const Theme& theme, const ArrayProblem& problem) {
  if (problem.scope == Scope::device) return {};
  const auto boundary = [&](const char* name, Index threads, const QColor& colour, Qt::PenStyle line) {
    const Index spacing = threads * problem.items_per_thread;
    return Boundary{
        {.name = qformat("A {} begins, every {} elements", name, spacing), .colour = colour, .line = line},
        spacing};
  };
  return {boundary("warp", primitives::warp_size, theme.tint(theme.muted, 0.7), Qt::DotLine),
          boundary("block", problem.block_size, theme.text, Qt::SolidLine)};
}

void draw_boundaries(const Canvas& canvas, const PlotFrame& frame, const ArrayProblem& problem, Span inputs) {
  for (const auto& [key, spacing] : boundaries_of(canvas.theme(), problem)) {
    if (static_cast<double>(inputs.count) * 8 > frame.area.width() * static_cast<double>(spacing))
      continue;  // too dense to tell apart
    for (Index start = divide_up(inputs.first, spacing) * spacing; start < inputs.end(); start += spacing) {
      canvas.line({edge_of(frame, start), frame.area.top()}, {edge_of(frame, start), frame.area.bottom()},
                  key.colour, 1.2, key.line);
    }
  }
}

QString place_text(const ArrayProblem& problem, Index input) {
  if (problem.scope == Scope::device) return {};
  const Index thread = input / problem.items_per_thread;
  return qformat("\nblock {}, warp {}, lane {}", thread / problem.block_size,
                 thread % problem.block_size / primitives::warp_size, thread % primitives::warp_size);
}

}  // namespace

Track track_of(const Result& result, std::size_t array, const QString& label, const QColor& colour) {
  return {result.arrays[array], result.envelopes[array], label, colour};
}

PlotFrame draw_track(Canvas& canvas, const QRectF& area, const ArrayProblem& problem, const Track& track) {
  const Span inputs = canvas.visible(0, 1, problem.count).columns;
  const Span elements{inputs.first / track.span,
                      divide_up(inputs.end(), track.span) - inputs.first / track.span};
  const int bottom_margin = track.shows_indices ? 40 : 8;
  const PlotAxis indices{
      .label = track.shows_indices ? "Index" : "",
      .range = {static_cast<double>(inputs.first) - 0.5, static_cast<double>(inputs.end()) - 0.5},
      .whole_numbers = true,
      .grid = false,
      .format = [&](double index) { return track.shows_indices ? qt(format_count(index + 0.0)) : QString(); },
      .margin = bottom_margin};
  const PlotAxis values{.label = track.label,
                        .range = value_range(track.envelope.extent(elements.first, elements.end()),
                                             area.height() - bottom_margin),
                        .whole_numbers = !is_float(track.array.type()),
                        .format = [](double value) { return short_number(value); },
                        .margin = 80};
  PlotFrame frame = draw_plot(canvas, area, {.x = indices, .y = values});

  const double pitch = frame.area.width() / static_cast<double>(inputs.count) *
                       static_cast<double>(std::min(track.span, inputs.count));
  if (pitch >= 4) {
    draw_bars(canvas, frame, track, elements, pitch);
  } else {
    draw_band(canvas, frame, track, elements);
  }
  draw_boundaries(canvas, frame, problem, inputs);
  canvas.zoomable(frame.area, 0, 1, problem.count);
  canvas.tip(frame.area, [&problem, inputs, array = track.array, label = track.label, span = track.span,
                          inside = frame.area](QPointF point) {
    const Index input = inputs.at((point.x() - inside.left()) / inside.width());
    const Index i = input / span;
    return QString("%1[%2] = %3").arg(label, qt(format_count(static_cast<double>(i))), qt(array.text_at(i))) +
           (span == 1 ? place_text(problem, input) : QString());
  });
  return frame;
}

void draw_boundary_legend(const Canvas& canvas, QRectF& area, const ArrayProblem& problem) {
  std::vector<Series> keys;
  for (const Boundary& boundary : boundaries_of(canvas.theme(), problem)) keys.push_back(boundary.key);
  if (!keys.empty()) draw_legend(canvas, area, keys);
}

}  // namespace gx::ui
