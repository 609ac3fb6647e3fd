#include "ui/labs/ldpc/bit_map.h"

#include "ui/drawing/grid.h"
#include "ui/labs/view_text.h"

namespace gx::ui {

void draw_bit_map(Canvas& canvas, QRectF area, const BitMap& map) {
  const Theme& theme = canvas.theme();
  canvas.text(take_top(area, 22), map.heading, {.align = align_left, .bold = true});
  area.setHeight(std::min(area.height() - 4, 44.0 * static_cast<double>(map.zc)));
  const auto by_position = [zc = map.zc](const auto& function) {
    return [=](Index row, Index column) {
      return function ? function(column * zc + row) : decltype(function(0))();
    };
  };
  draw_grid(canvas, area,
            {map.zc, map.columns, by_position(map.colour), by_position(map.label), by_position(map.tip),
             map.zoom_part});

  const VisibleCells shown = canvas.visible(map.zoom_part, map.zc, map.columns);
  const auto mark = [&](Index position, bool chosen) {
    const Index row = position % map.zc - shown.rows.first;
    const Index column = position / map.zc - shown.columns.first;
    if (row < 0 || row >= shown.rows.count || column < 0 || column >= shown.columns.count) return;
    const QRectF cell = cells_in(area, shown.rows.count, shown.columns.count, {{row, 1}, {column, 1}});
    if (chosen) return canvas.outline(centred(cell, cell.size().expandedTo({10, 10})), theme.bad, 3);
    if (cell.width() >= 14 && cell.height() >= 14)
      return canvas.outline(cell.adjusted(1, 1, -1, -1), theme.text);
    canvas.box(centred(cell, {std::max(2.0, cell.width() - 1),
                              std::clamp(cell.height() - 1, map.marked.size() > 2000 ? 0.7 : 2.0, 8.0)}),
               theme.text);
  };
  for (const Index position : map.marked) mark(position, false);
  if (map.chosen) mark(*map.chosen, true);
  if (!map.clickable) return;
  canvas.on_click(area, [area, shown, zc = map.zc](QPointF point) {
    const auto [row, column] = cell_at(area, shown.rows.count, shown.columns.count, point);
    return Choose{(shown.columns.first + column) * zc + shown.rows.first + row};
  });
}

void draw_checks(Canvas& canvas, const QRectF& area, Index zc, const std::vector<std::uint8_t>& syndrome,
                 const QString& heading) {
  const Theme& theme = canvas.theme();
  draw_bit_map(
      canvas, area,
      {.heading = heading,
       .zc = zc,
       .columns = std::ssize(syndrome) / zc,
       .colour =
           [&](Index check) { return syndrome[check] != 0 ? theme.series(5) : theme.tint(theme.line, 0.6); },
       .tip =
           [=](Index check) {
             return qformat("Check {} of row {} {}", check % zc, check / zc,
                            syndrome[check] != 0 ? "fails" : "holds");
           },
       .marked = ones_in(syndrome),
       .zoom_part = 1});
}

std::vector<Index> ones_in(const std::vector<std::uint8_t>& bits) {
  std::vector<Index> positions;
  for (Index i = 0; i < std::ssize(bits); ++i) {
    if (bits[i] != 0) positions.push_back(i);
  }
  return positions;
}

}  // namespace gx::ui
