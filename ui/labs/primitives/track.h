#pragma once

#include <optional>

#include "compute/core/result.h"
#include "compute/labs/primitives/problem.h"
#include "ui/drawing/plot.h"

namespace gx::ui {

/// An array along the input's index axis: bars with numbers when there is room, else a band that keeps every
/// peak.
struct Track {
  const Array& array;
  const Envelope& envelope;
  QString label;
  QColor colour;
  bool shows_indices = false;
  /// The inputs that each element stands under.
  Index span = 1;
  /// Which elements to draw in the second colour.
  std::function<bool(Index)> marked;
};

Track track_of(const Result& result, std::size_t array, const QString& label, const QColor& colour);

/// All of a figure's tracks zoom together, line up, and show where the problem's warps and blocks begin.
PlotFrame draw_track(Canvas& canvas, const QRectF& area, const primitives::ArrayProblem& problem,
                     const Track& track);

/// The key to those boundaries, if the problem has any. It comes off the top of `area`.
void draw_boundary_legend(const Canvas& canvas, QRectF& area, const primitives::ArrayProblem& problem);

}  // namespace gx::ui
