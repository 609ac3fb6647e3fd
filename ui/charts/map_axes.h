// The two sides of a chart that has a cell for each pair of values.
#pragma once

#include "ui/charts/sweep_lines.h"

namespace gx::ui {

struct Side {
  Side(ParameterSpec spec, const Records& records);

  [[nodiscard]] Index count() const { return std::ssize(positions); }
  [[nodiscard]] Index place_of(const Record& record) const {
    return std::ranges::lower_bound(positions, position_of(record, parameter)) - positions.begin();
  }
  [[nodiscard]] QString text_at(Index place) const { return position_text(parameter, positions[place]); }

  ParameterSpec parameter;
  /// Those that the records have, ascending.
  std::vector<double> positions;
};

/// Along the left and the bottom of `area`, which shrinks to the cells. They follow part 0 of the zoom.
void draw_map_axes(const Canvas& canvas, QRectF& area, const Side& x, const Side& y);

}  // namespace gx::ui
