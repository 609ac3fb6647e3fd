#pragma once

#include "ui/drawing/canvas.h"

namespace gx::ui {

struct Sample {
  QPointF pixel;
  double value = 0;
};

/// The line along which a grid of samples, `columns` to a row, crosses `level`, with its number.
/// `ground` is the colour that lies under it, and `labels` the places that numbers have taken.
void draw_contour(const Canvas& canvas, const QRectF& area, const std::vector<Sample>& samples,
                  std::size_t columns, double level, const QColor& ground, std::vector<QRectF>& labels);

}  // namespace gx::ui
