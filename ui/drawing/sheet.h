#pragma once

#include "compute/core/problem.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// A cell for reading: a long decimal fraction loses its last digits, and other text stays as it is.
QString cell_text(const std::string& cell);
/// Whether the column starts with numbers, and so is set to the right.
bool is_numeric(const Sheet& sheet, std::size_t column);

/// As many rows and columns as fit, with a note of what does not.
void draw_sheet(Canvas& canvas, QRectF area, const Sheet& sheet);

}  // namespace gx::ui
