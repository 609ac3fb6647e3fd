#include "ui/labs/ldpc/bit_map.h"

#include "ui/drawing/grid.h"

namespace gx::ui {
namespace {

void draw_mark(const Canvas& canvas, const QRectF& cell, bool among_many) {
  if (cell.width() >= 14 && cell.height() >= 14)
    return canvas.outline(cell.adjusted(1, 1, -1, -1), canvas.theme().text);
  canvas.box(centred(cell, {std::max(2.0, cell.width() - 1),
                            std::clamp(cell.height() - 1, among_many ? 0.7 : 2.0, 8.0)}),
             canvas.theme().text);
}

/// On a halo, so that it shows on any colour.
void draw_ring(const Canvas& canvas, const QRectF& cell) {
  const double radius = std::max(5.0, std::min(cell.width(), cell.height()) / 2) + 3;
  canvas.painter().setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(canvas.theme().surface, 5), QPen(canvas.theme().text, 2.2)}) {
    canvas.painter().setPen(pen);
    canvas.painter().drawEllipse(cell.center(), radius, radius);
  }
}

}  // namespace

std::optional<Index> draw_bit_map(Canvas& canvas, QRectF area, const BitMap& map) {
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
  const auto cell_of = [&](Index position) -> std::optional<QRectF> {
    const Index row = position % map.zc - shown.rows.first;
    const Index column = position / map.zc - shown.columns.first;
    if (row < 0 || row >= shown.rows.count || column < 0 || column >= shown.columns.count)
      return std::nullopt;
    return cells_in(area, shown.rows.count, shown.columns.count, {{row, 1}, {column, 1}});
  };
  const auto position_at = [area, shown, zc = map.zc](QPointF point) {
    const auto [row, column] = cell_at(area, shown.rows.count, shown.columns.count, point);
    return (shown.columns.first + column) * zc + shown.rows.first + row;
  };
  for (const Index position : map.marked) {
    if (const auto cell = cell_of(position)) draw_mark(canvas, *cell, map.marked.size() > 2000);
  }
  if (const auto cell = map.chosen ? cell_of(*map.chosen) : std::nullopt)
    canvas.outline(centred(*cell, cell->size().expandedTo({10, 10})), canvas.theme().bad, 3);
  if (map.clickable)
    canvas.on_click(area, [position_at](QPointF point) { return Choose{position_at(point)}; });

  const auto pointer = canvas.viewpoint().pointer;
  const auto hovered =
      pointer && area.contains(*pointer) ? std::optional(position_at(*pointer)) : std::nullopt;
  for (const Index position : hovered&& map.rings_pointer ? std::vector{*hovered} : map.ringed) {
    if (const auto cell = cell_of(position)) draw_ring(canvas, *cell);
  }
  return hovered;
}

std::vector<Index> ones_in(const std::vector<std::uint8_t>& bits) {
  std::vector<Index> positions;
  for (Index i = 0; i < std::ssize(bits); ++i) {
    if (bits[i] != 0) positions.push_back(i);
  }
  return positions;
}

}  // namespace gx::ui
