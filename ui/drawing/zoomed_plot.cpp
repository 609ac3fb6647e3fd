#include "ui/drawing/zoomed_plot.h"

namespace gx::ui {
namespace {

/// Liang and Barsky's method: the share of the line that is left after each side has cut it.
std::optional<QLineF> cut_to(const QRectF& area, const QLineF& line) {
  if (!std::isfinite(line.dx() + line.dy())) return std::nullopt;
  Range kept{0, 1};
  for (const auto& [outwards, room] : {std::pair{-line.dx(), line.x1() - area.left()},
                                       {line.dx(), area.right() - line.x1()},
                                       {-line.dy(), line.y1() - area.top()},
                                       {line.dy(), area.bottom() - line.y1()}}) {
    if (outwards == 0 && room < 0) return std::nullopt;
    if (outwards < 0) kept.min = std::max(kept.min, room / outwards);
    if (outwards > 0) kept.max = std::min(kept.max, room / outwards);
  }
  return kept.min < kept.max ? std::optional(QLineF(line.pointAt(kept.min), line.pointAt(kept.max)))
                             : std::nullopt;
}

}  // namespace

PlotAxis axis_over(QString label, Extent extent, double log_base) {
  if (extent.empty()) extent = {1, 1};
  if (log_base > 0 && extent.low > 0) {
    const double pad = extent.high > extent.low ? std::pow(extent.high / extent.low, 0.04) : 2;
    return {
        .label = label + ", log scale", .range = {extent.low / pad, extent.high * pad}, .log_base = log_base};
  }
  const double pad = extent.high > extent.low ? (extent.high - extent.low) * 0.04
                                              : std::max(std::abs(extent.low) / 10, 1e-9);
  return {.label = std::move(label), .range = {extent.low - pad, extent.high + pad}};
}

Plot zoomed(const Canvas& canvas, Plot plot) {
  const auto window = canvas.viewpoint().zoom.find(0);
  if (window == canvas.viewpoint().zoom.end()) return plot;
  const QRectF& shown = window->second;
  plot.x.range = {plot.x.at(shown.left()), plot.x.at(shown.right())};
  plot.y.range = {plot.y.at(1 - shown.bottom()), plot.y.at(1 - shown.top())};
  return plot;
}

PlotFrame draw_zoomed_axes(Canvas& canvas, const QRectF& area, const PlotAxis& x, const PlotAxis& y) {
  PlotFrame frame = draw_plot(canvas, area, zoomed(canvas, {x, y}));
  canvas.zoomable(frame.area, 0, zoom_steps, zoom_steps);
  return frame;
}

void draw_series(const Canvas& canvas, const PlotFrame& frame, const std::vector<Series>& series) {
  constexpr Index most_markers = 600;
  const QRectF inside = frame.area.adjusted(-1, -1, 1, 1);
  std::vector<QPolygonF> pixels;
  Index in_view = 0;
  for (const Series& each : series) {
    QPolygonF& line = pixels.emplace_back();
    for (const QPointF& point : each.points) line << frame.pixel(point.x(), point.y());
    in_view += std::ranges::count_if(line, [&](QPointF point) { return inside.contains(point); });
  }
  const Index stride = divide_up(std::max<Index>(1, in_view), most_markers);

  for (std::size_t i = 0; i < series.size(); ++i) {
    QList<QLineF> pieces;
    for (qsizetype end = 1; end < pixels[i].size(); ++end) {
      if (const auto piece = cut_to(frame.area, {pixels[i][end - 1], pixels[i][end]})) pieces << *piece;
    }
    QPen pen(series[i].colour, stride > 1 ? 1 : 2, series[i].line, Qt::FlatCap);
    pen.setCosmetic(stride > 1 && canvas.viewpoint().on_screen);  // Qt draws those many times faster
    canvas.painter().setPen(pen);
    canvas.painter().drawLines(pieces);
    Index seen = 0;
    for (const QPointF point : pixels[i]) {
      if (std::isfinite(point.y()) && inside.contains(point) && seen++ % stride == 0)
        draw_marker(canvas, point, series[i]);
    }
  }
}

}  // namespace gx::ui
