#include "ui/drawing/marker.h"

#include <numbers>

namespace gx::ui {
namespace {

/// With its first corner `degrees` clockwise from the top. Every other corner has the radius `inner`, if
/// given.
QPolygonF regular(int corners, double radius, double degrees = 0, double inner = 0) {
  QPolygonF polygon;
  for (int i = 0; i < corners; ++i) {
    const double angle = std::numbers::pi * (degrees / 180 + 2.0 * i / corners);
    polygon << QPointF(std::sin(angle), -std::cos(angle)) * (i % 2 == 1 && inner > 0 ? inner : radius);
  }
  return polygon;
}

/// About one unit across, and alike in area.
const std::array<QPolygonF, marker_shapes>& outlines() {
  const auto turned = [](const QPolygonF& polygon) { return QTransform().rotate(90).map(polygon); };
  static const QPolygonF slab(QRectF(-0.28, -0.65, 0.56, 1.3));
  static const QPolygonF hourglass(
      {{-0.5, -0.6}, {0.5, -0.6}, {0.12, 0}, {0.5, 0.6}, {-0.5, 0.6}, {-0.12, 0}});
  static const QPolygonF arm(QRectF(-0.22, -0.66, 0.44, 1.32));
  static const std::array all{regular(20, 0.52),         regular(4, 0.66, 45),
                              regular(3, 0.72),          regular(4, 0.66),
                              regular(3, 0.72, 180),     regular(3, 0.72, 90),
                              regular(3, 0.72, 270),     regular(8, 0.8, 0, 0.3),
                              regular(5, 0.6),           slab,
                              arm.united(turned(arm)),   hourglass,
                              turned(hourglass),         turned(slab),
                              regular(10, 0.78, 0, 0.36)};
  return all;
}

/// The part of `bounds` that a fill covers, unless it is hollow.
QRectF filled_part(QRectF bounds, Fill fill) {
  const double height = bounds.height();
  if (fill == Fill::lower_half) return take_bottom(bounds, height / 2);
  if (fill == Fill::upper_half) return take_top(bounds, height / 2);
  return fill == Fill::core ? centred(bounds, {bounds.width(), height * 0.4}) : bounds;
}

}  // namespace

void draw_shape(const Canvas& canvas, QPointF centre, int shape, double size, const QColor& colour,
                Fill fill) {
  const auto placed = [&](double scale) {
    return QTransform(scale, 0, 0, scale, centre.x(), centre.y()).map(outlines().at(shape % marker_shapes));
  };
  const QPolygonF outline = placed(size);
  const bool solid = fill == Fill::solid;
  QPainter& painter = canvas.painter();
  painter.setPen(QPen(colour, solid ? 1 : 1.4));
  painter.setBrush(solid ? colour : canvas.theme().surface);
  painter.drawPolygon(outline);
  if (solid || fill == Fill::hollow) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  const QRectF bounds = centred({centre, centre}, {2 * size, 2 * size});
  painter.drawPolygon(fill == Fill::core ? placed(0.42 * size)
                                         : outline.intersected(filled_part(bounds, fill)));
}

void draw_filled_bar(const Canvas& canvas, const QRectF& bar, const QColor& colour, Fill fill) {
  canvas.box(bar, canvas.theme().tint(colour, 0.15));
  if (fill != Fill::hollow) canvas.box(filled_part(bar, fill), colour);
  canvas.painter().setPen(QPen(colour, 1.6 * canvas.theme().stroke));
  canvas.painter().setBrush(Qt::NoBrush);
  canvas.painter().drawRect(bar);
}

}  // namespace gx::ui
