#pragma once

#include <functional>
#include <optional>

#include "ui/drawing/canvas.h"

namespace gx::ui {

/// A table of cells: boxes with numbers while they are large enough, and an image once they are not.
struct Grid {
  Index rows = 0;
  Index columns = 0;
  /// An invalid colour leaves the cell out.
  std::function<QColor(Index row, Index column)> colour;
  std::function<QString(Index row, Index column)> label;
  std::function<QString(Index row, Index column)> tip;
  /// The part of the figure's zoom that it follows.
  std::optional<int> zoom_part;
  /// Row 0 is at the bottom, as on a chart.
  bool upwards = false;
};

/// Fills `area` exactly.
void draw_grid(Canvas& canvas, const QRectF& area, const Grid& grid);

/// Cells of a grid that fills `area`, with no zoom.
QRectF cells_in(const QRectF& area, Index rows, Index columns, const VisibleCells& cells);
/// The row and the column at a point of such a grid.
std::pair<Index, Index> cell_at(const QRectF& area, Index rows, Index columns, QPointF point);

/// The largest rectangle of square cells, none over `largest_cell` wide, in the middle of `area`.
/// A very thin grid is thickened to stay visible.
QRectF fit_grid(const QRectF& area, Index rows, Index columns, double largest_cell);

/// The columns, `least` times a power of two, in which a list of that length fills an area well.
Index columns_for_list(Index length, Index least, const QRectF& area);

/// Each colour with its meaning, in one row.
void draw_colour_key(const Canvas& canvas, QRectF row,
                     const std::vector<std::pair<QColor, QString>>& meanings);

/// A scale from `low` at the bottom to `high` at the top; `colour` takes a share of the way up.
void draw_colour_bar(Canvas& canvas, QRectF area, double low, double high, const QString& title,
                     const std::function<QColor(double)>& colour);

}  // namespace gx::ui
