#pragma once

#include "ui/drawing/canvas.h"

namespace gx::ui {

/// Bits, or checks, with the Zc of each column or row of the base graph in a column of the picture.
struct BitMap {
  QString heading;
  Index zc = 0;
  Index columns = 0;
  std::function<QColor(Index position)> colour;
  std::function<QString(Index position)> label;
  std::function<QString(Index position)> tip;
  /// These stand out even where a cell is less than a pixel, and `chosen` more so.
  std::vector<Index> marked;
  std::optional<Index> chosen;
  /// A click chooses a position.
  bool clickable = false;
  int zoom_part = 0;
  /// Rings join a check under the pointer to its bits.
  bool rings_pointer = false;
  std::vector<Index> ringed;
};

/// Returns the position under the pointer.
std::optional<Index> draw_bit_map(Canvas& canvas, QRectF area, const BitMap& map);
std::vector<Index> ones_in(const std::vector<std::uint8_t>& bits);

}  // namespace gx::ui
