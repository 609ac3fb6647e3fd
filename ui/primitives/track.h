#pragma once

#include <optional>

#include "compute/core/result.h"
#include "ui/drawing/plot.h"

namespace gx::ui {

/// One of a result's arrays along an index axis: bars with numbers when there is room, else a band that keeps
/// every peak.
struct Track {
  std::size_t array = 0;
  QString label;
  QColor colour;
  bool shows_indices = false;
  /// An element to draw in another colour.
  std::optional<Index> marked;
};

/// All of a figure's tracks zoom together and line up.
PlotFrame draw_track(Canvas& canvas, const QRectF& area, const Result& result, const Track& track);

}  // namespace gx::ui
