#include "ui/drawing/grid.h"

#include <QImage>

#include <cmath>

#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

/// Where the visible cells lie. Its rows count from the top.
struct Placement {
  QRectF area;
  VisibleCells cells;
  QSizeF cell;
};

Index data_row(const Grid& grid, Index row_from_top) {
  return grid.upwards ? grid.rows - 1 - row_from_top : row_from_top;
}

/// One size for every label, or none if some label would not fit.
int label_pixels(const Placement& place, const Grid& grid) {
  int pixels =
      std::min(18, static_cast<int>(std::min(place.cell.height() * 0.45 + 5, place.cell.width() * 0.8)));
  if (!grid.label || pixels < 9 || place.cell.height() < 11) return 0;
  double widest = 1;
  for (Index row = place.cells.rows.first; row < place.cells.rows.end(); ++row) {
    for (Index column = place.cells.columns.first; column < place.cells.columns.end(); ++column) {
      widest =
          std::max(widest, Canvas::text_width(grid.label(data_row(grid, row), column), {.pixels = pixels}));
    }
  }
  pixels = std::min(pixels, static_cast<int>(pixels * (place.cell.width() * 0.9 - 3) / widest));
  return pixels >= 8 ? pixels : 0;
}

void draw_boxes(const Canvas& canvas, const Placement& place, const Grid& grid) {
  const int pixels = label_pixels(place, grid);
  const double side = std::min(place.cell.width(), place.cell.height());
  const double gap = side > 16 ? 1 : 0.4;
  for (Index row = 0; row < place.cells.rows.count; ++row) {
    for (Index column = 0; column < place.cells.columns.count; ++column) {
      const Index source_row = data_row(grid, place.cells.rows.first + row);
      const Index source_column = place.cells.columns.first + column;
      const QColor colour = grid.colour(source_row, source_column);
      if (!colour.isValid()) continue;
      const QPointF offset(static_cast<double>(column) * place.cell.width(),
                           static_cast<double>(row) * place.cell.height());
      const QRectF box(place.area.topLeft() + offset, place.cell);
      canvas.box(box.adjusted(gap, gap, -gap, -gap), colour, side > 16 ? 3 : 0);
      if (pixels > 0)
        canvas.text(box, grid.label(source_row, source_column), {.pixels = pixels, .colour = ink_on(colour)});
    }
  }
}

void draw_image(const Canvas& canvas, const Placement& place, const Grid& grid) {
  const QSize pixels = place.area.size().toSize().expandedTo({1, 1});
  QImage image(static_cast<int>(std::min<Index>(place.cells.columns.count, pixels.width())),
               static_cast<int>(std::min<Index>(place.cells.rows.count, pixels.height())),
               QImage::Format_RGB32);
  for (int y = 0; y < image.height(); ++y) {
    const Index row = data_row(grid, place.cells.rows.at((y + 0.5) / image.height()));
    for (int x = 0; x < image.width(); ++x) {
      const QColor colour = grid.colour(row, place.cells.columns.at((x + 0.5) / image.width()));
      image.setPixel(x, y, (colour.isValid() ? colour : canvas.theme().surface).rgb());
    }
  }
  // Enlarged here, since a PDF or SVG viewer would blur the cells.
  canvas.painter().drawImage(place.area, image.scaled(pixels));
}

}  // namespace

void draw_grid(Canvas& canvas, const QRectF& area, const Grid& grid) {
  if (grid.rows == 0 || grid.columns == 0 || area.isEmpty()) return;
  const VisibleCells cells = canvas.visible(grid.zoom_part.value_or(-1), grid.rows, grid.columns);
  const Placement place{area,
                        cells,
                        {area.width() / static_cast<double>(cells.columns.count),
                         area.height() / static_cast<double>(cells.rows.count)}};
  if (std::min(place.cell.width(), place.cell.height()) >= 4 &&
      cells.rows.count * cells.columns.count <= 4096) {
    draw_boxes(canvas, place, grid);
  } else {
    draw_image(canvas, place, grid);
  }
  if (grid.zoom_part) canvas.zoomable(area, *grid.zoom_part, grid.rows, grid.columns);
  if (!grid.tip) return;
  canvas.tip(area, [=](QPointF point) {
    const QPointF inside = point - area.topLeft();
    return grid.tip(data_row(grid, cells.rows.at(inside.y() / area.height())),
                    cells.columns.at(inside.x() / area.width()));
  });
}

QRectF cells_in(const QRectF& area, Index rows, Index columns, const VisibleCells& cells) {
  const auto share = [](Index part, Index whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  return {area.left() + area.width() * share(cells.columns.first, columns),
          area.top() + area.height() * share(cells.rows.first, rows),
          area.width() * share(cells.columns.count, columns), area.height() * share(cells.rows.count, rows)};
}

std::pair<Index, Index> cell_at(const QRectF& area, Index rows, Index columns, QPointF point) {
  const QPointF inside = point - area.topLeft();
  return {Span{0, rows}.at(inside.y() / area.height()), Span{0, columns}.at(inside.x() / area.width())};
}

QRectF fit_grid(const QRectF& area, Index rows, Index columns, double largest_cell) {
  const QSizeF cells(static_cast<double>(columns), static_cast<double>(rows));
  const double side = std::min({largest_cell, area.width() / cells.width(), area.height() / cells.height()});
  return centred(area, (cells * side).expandedTo({14, 14}));
}

Index columns_for_list(Index length, Index least, const QRectF& area) {
  Index columns = least;
  while (columns < length && 2.0 * columns * columns * area.height() < length * area.width()) columns *= 2;
  return std::clamp<Index>(length, 1, columns);
}

void draw_colour_key(const Canvas& canvas, QRectF row,
                     const std::vector<std::pair<QColor, QString>>& meanings) {
  const TextStyle style{.pixels = 12, .align = align_left};
  for (const auto& [colour, meaning] : meanings) {
    canvas.box(centred(take_left(row, 14), {12, 12}), colour, 2);
    canvas.text(take_left(row, Canvas::text_width(meaning, style) + 24).adjusted(5, 0, 0, 0), meaning, style);
  }
}

void draw_colour_bar(Canvas& canvas, QRectF area, double low, double high, const QString& title,
                     const std::function<QColor(double)>& colour) {
  constexpr Index shades = 256;
  const QRectF bar = take_left(area, 14);
  draw_grid(canvas, bar,
            {.rows = shades,
             .columns = 1,
             .colour = [&](Index row, Index) { return colour(static_cast<double>(row) / (shades - 1)); },
             .upwards = true});
  const QRectF side = take_right(area, 16);
  for (const double tick : round_ticks(low, high)) {
    const double y = bar.bottom() - (high > low ? (tick - low) / (high - low) : 0) * bar.height();
    canvas.line({bar.right(), y}, {bar.right() + 3, y}, canvas.theme().muted);
    canvas.text({area.left() + 6, y - 8, area.width() - 6, 16}, short_number(tick, 4),
                {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
  }
  canvas.upright_text(side, title, {.pixels = 12});
}

}  // namespace gx::ui
