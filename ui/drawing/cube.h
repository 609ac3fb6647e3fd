#pragma once

#include <QVector3D>

#include <array>

#include "ui/drawing/canvas.h"

namespace gx::ui {

struct CubeAxis {
  QString label;
  Range range;
};

/// The frame of a 3D plot, seen from above in parallel projection and turned by dragging.
/// Places in it run from 0 to 1 along x, y and z, which is up.
class Cube {
 public:
  /// Draws the floor, the far walls and the axes, all of which lie behind whatever is inside.
  /// The eye starts at the low end of x, or with `from_high_x` at the other.
  Cube(Canvas& canvas, const QRectF& area, const std::array<CubeAxis, 3>& axes, bool from_high_x);

  [[nodiscard]] QPointF pixel(QVector3D place) const;
  /// Whether x (0) or y (1) leads away from the eye.
  [[nodiscard]] bool recedes_along(int axis) const { return away_[axis] > 0; }
  /// From 0 to 1, for a facet that either side of may show. The light stands over the viewer's left shoulder.
  [[nodiscard]] double lighting(QVector3D normal) const;

 private:
  [[nodiscard]] QPointF flattened(QVector3D place) const;
  void draw_walls(const Canvas& canvas) const;
  void draw_floor_axis(const Canvas& canvas, int axis, const CubeAxis& spec) const;
  void draw_height_axis(const Canvas& canvas, const CubeAxis& spec) const;

  /// Level directions, as the eye has them.
  QVector3D right_;
  QVector3D away_;
  double pitch_ = 0;
  /// The floor's corner that is furthest from the eye.
  QVector3D far_;
  QTransform to_pixels_;
};

}  // namespace gx::ui
