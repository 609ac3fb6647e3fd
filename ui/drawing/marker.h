// The shapes that tell series apart without their colours.
#pragma once

#include "ui/drawing/canvas.h"

namespace gx::ui {

constexpr int marker_shapes = 15;

enum class Fill : std::uint8_t { solid, hollow, lower_half, core, upper_half };
constexpr int fills = 5;

/// Each `shape` below `marker_shapes` is another.
void draw_shape(const Canvas& canvas, QPointF centre, int shape, double size, const QColor& colour,
                Fill fill);
/// A level bar, filled as a marker would be.
void draw_filled_bar(const Canvas& canvas, const QRectF& bar, const QColor& colour, Fill fill);

}  // namespace gx::ui
