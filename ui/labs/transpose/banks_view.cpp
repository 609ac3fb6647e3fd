#include "compute/core/text.h"
#include "compute/labs/transpose/tile_shape.h"
#include "ui/drawing/grid.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using transpose::TileShape;

constexpr int banks = 32;

Index bank_of(const TileShape& shape, Index row, Index column) {
  return (row * shape.pitch + column) % banks;
}
QColor bank_colour(Index bank) { return sequential_colour(static_cast<double>(bank) / (banks - 1)); }

/// A tile, and beside it the queue at each bank when a warp reads a column.
struct Panel {
  TileShape shape;
  const char* kernel;
  QRectF area;

  [[nodiscard]] QRectF tile() const {
    return fit_grid(area.adjusted(0, 44, -area.width() * 0.4, -22), shape.side, shape.pitch, 14);
  }
};

void draw_panel(Canvas& canvas, const Panel& panel, Index read_column) {
  const Theme& theme = canvas.theme();
  const TileShape shape = panel.shape;
  const QRectF tile = panel.tile();
  const auto colour = [&](Index row, Index column) {
    const QColor own = column < shape.side ? bank_colour(bank_of(shape, row, column)) : theme.line;
    return column == read_column ? own : theme.tint(own, 0.55);
  };
  const auto tip = [shape](Index row, Index column) {
    return qformat("tile[{0}][{1}]{2}\nbank = ({0} × {3} + {1}) mod 32 = {4}", row, column,
                   column < shape.side ? "" : ", padding", shape.pitch, bank_of(shape, row, column));
  };
  draw_grid(canvas, tile, {.rows = shape.side, .columns = shape.pitch, .colour = colour, .tip = tip});
  canvas.outline(cells_in(tile, 1, shape.pitch, {{0, 1}, {read_column, 1}}), theme.text);

  std::array<int, banks> queues{};
  for (Index lane = 0; lane < banks; ++lane) ++queues.at(bank_of(shape, lane, read_column));
  const QRectF chart(tile.right() + 34, tile.top(), panel.area.right() - tile.right() - 40, tile.height());
  draw_grid(
      canvas, chart,
      {.rows = banks,
       .columns = banks,
       .colour = [&](Index bank, Index turn) { return turn < queues.at(bank) ? theme.accent : theme.window; },
       .tip = [queues](
                  Index bank,
                  Index) { return qformat("Bank {} serves {}", bank, counted(queues.at(bank), "thread")); }});
  const TextStyle small{.pixels = 11, .colour = theme.muted};
  for (Index bank = 0; bank < banks; bank += 8) {
    const double y = cells_in(chart, banks, 1, {{bank, 1}, {0, 1}}).center().y();
    canvas.text({chart.left() - 22, y - 8, 18, 16}, QString::number(bank), {11, theme.muted, align_right});
  }
  canvas.text({tile.left(), tile.bottom() + 3, tile.width(), 18}, "The tile, coloured by bank", small);
  canvas.text({chart.left() - 24, tile.bottom() + 3, chart.width() + 30, 18}, "The queue at each bank",
              small);

  const int turns = std::ranges::max(queues);
  QRectF heading(tile.left(), panel.area.top(), panel.area.right() - tile.left(), 44);
  canvas.text(take_top(heading, 21), qformat("{}:  tile[{}][{}]", panel.kernel, shape.side, shape.pitch),
              {.pixels = 15, .align = align_left, .bold = true});
  canvas.text(heading, qformat("A warp reads column {} in {}", read_column, counted(turns, "turn")),
              {.pixels = 14, .colour = turns > 1 ? theme.bad : theme.good, .align = align_left});
}

void draw_banks(Canvas& canvas, QRectF area, const Result& /*result*/) {
  const QRectF left = take_left(area, area.width() / 2);
  const std::array<Panel, 2> panels{{{transpose::plain_tile, "tiled", left.adjusted(0, 0, -12, 0)},
                                     {transpose::padded_tile, "conflict-free", area.adjusted(12, 0, 0, 0)}}};
  const QPointF pointer = canvas.viewpoint().pointer.value_or(QPointF());
  Index column = 5;
  for (const Panel& panel : panels) {
    if (panel.tile().contains(pointer))
      column =
          std::min<Index>(panel.shape.side - 1, cell_at(panel.tile(), 1, panel.shape.pitch, pointer).second);
  }
  for (const Panel& panel : panels) draw_panel(canvas, panel, column);
}

}  // namespace

View banks_view() {
  return {.name = "banks",
          .label = "Banks",
          .caption = fixed_caption("Shared memory has 32 banks, and each serves one thread a turn. One "
                                   "column of padding spreads a column over them all."),
          .draw = draw_banks,
          .follows_pointer = true,
          .origin = "Worked out from the tiles of our GPU kernels, and not from a run"};
}

}  // namespace gx::ui
