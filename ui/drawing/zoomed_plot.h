// Plots whose axes follow the wheel. Their series are cut to the frame here, since an SVG has no clipping.
#pragma once

#include "compute/core/envelope.h"
#include "ui/drawing/plot.h"

namespace gx::ui {

/// An axis zooms as if it had this many cells.
constexpr Index zoom_steps = 3000;

/// A little wider than `extent`. It is logarithmic if `log_base` is not 0 and every value is positive.
PlotAxis axis_over(QString label, Extent extent, double log_base);
/// With its axes narrowed to part 0 of the figure's zoom.
Plot zoomed(const Canvas& canvas, Plot plot);

/// Only the axes, ready to zoom.
PlotFrame draw_zoomed_axes(Canvas& canvas, const QRectF& area, const PlotAxis& x, const PlotAxis& y);
/// What lies within the frame. Among thousands of points, lines are thin and only some have markers.
void draw_series(const Canvas& canvas, const PlotFrame& frame, const std::vector<Series>& series);

}  // namespace gx::ui
