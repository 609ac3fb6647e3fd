#pragma once

#include "ui/charts/counted_source.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// A row of bars for each kernel, and under it one for each of its lines. A column has one scale throughout.
/// If they do not all fit, it shows those that matter most, and buttons lead through all of them.
void draw_counts_table(Canvas& canvas, QRectF area, const std::vector<CountedKernel>& kernels,
                       const QString& heading = {});

}  // namespace gx::ui
