#include "compute/core/occupancy.h"
#include "compute/core/text.h"
#include "ui/drawing/grid.h"
#include "ui/inside/scene.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

/// One of the things that a block takes a share of.
struct Resource {
  const char* name;
  QString use;
  double share;
  Index blocks;
};

void draw_warps(Canvas& canvas, const QRectF& area, const Occupancy& occupancy) {
  constexpr Index columns = 16;
  const Theme& theme = canvas.theme();
  const auto block_at = [occupancy](Index row, Index column) {
    const Index warp = row * columns + column;
    return warp < occupancy.warps() ? warp / occupancy.block_warps : -1;
  };
  draw_grid(canvas, fit_grid(area, Occupancy::most_warps / columns, columns, 40),
            {.rows = Occupancy::most_warps / columns,
             .columns = columns,
             .colour =
                 [&](Index row, Index column) {
                   const Index block = block_at(row, column);
                   return block < 0        ? theme.tint(theme.muted, 0.1)
                          : block % 2 == 0 ? theme.series(0)
                                           : theme.pale(0);
                 },
             .label =
                 [&](Index row, Index column) {
                   return block_at(row, column) < 0 ? QString() : QString::number(block_at(row, column));
                 },
             .tip =
                 [=](Index row, Index column) {
                   return block_at(row, column) < 0 ? "Room for a warp, which stays empty"
                                                    : qformat("A warp of block {}", block_at(row, column));
                 }});
}

void draw_resource(Canvas& canvas, QRectF row, const Resource& resource, bool is_the_limit) {
  const Theme& theme = canvas.theme();
  canvas.tip(row, qformat("{}: {}", resource.name, resource.use.toStdString()));
  canvas.text(take_left(row, 112), resource.name, {.align = align_left, .bold = is_the_limit});
  canvas.text(take_right(row, 190).adjusted(10, 0, 0, 0),
              qt("allows " + counted(resource.blocks, "block") + (is_the_limit ? ": the limit" : "")),
              {.colour = is_the_limit ? theme.text : theme.muted, .align = align_left, .bold = is_the_limit});
  row.adjust(0, 3, 0, -3);
  canvas.box(row, theme.tint(theme.muted, 0.1), 3);
  canvas.box({row.topLeft(), QSizeF(row.width() * resource.share, row.height())},
             theme.pale(is_the_limit ? 1 : 0), 3);
  canvas.text(row.adjusted(6, 0, 0, 0), resource.use, {.pixels = 12, .align = align_left});
}

void draw_occupancy(Canvas& canvas, QRectF area, const Scene& scene) {
  const Occupancy occupancy(scene.launch);
  const Index blocks = occupancy.blocks();
  const Index bytes = blocks * occupancy.block_bytes;
  if (scene.simulation.launches.size() > 1) {
    QRectF focus = take_top(area, 26);
    draw_focus(canvas, focus, scene);
  }
  canvas.text(take_top(area, 26),
              qformat("A multiprocessor could hold {} of {}: {}% occupancy.", counted(blocks, "block"),
                      counted(occupancy.block_warps, "warp"), occupancy.percent()),
              {.pixels = 14, .align = align_left, .bold = true});
  canvas.text(take_bottom(area, 22),
              "On an H100, which keeps 1 KiB of each block for itself. Registers may allow fewer.",
              {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
  const auto resource = [](const char* name, Index used, Index all, Index allowed, auto text) {
    return Resource{name, qt(text(used) + " of " + text(all)), 1.0 * used / all, allowed};
  };
  const auto number = [](Index count) { return std::to_string(count); };
  QRectF rows = take_bottom(area, 84);
  for (const Resource& each :
       {resource("Warps", occupancy.warps(), Occupancy::most_warps, occupancy.blocks_by_warps(), number),
        resource("Blocks", blocks, Occupancy::most_blocks, Occupancy::most_blocks, number),
        resource("Shared memory", bytes, Occupancy::shared_bytes, occupancy.blocks_by_memory(),
                 format_bytes)})
    draw_resource(canvas, take_top(rows, 28), each, each.blocks == blocks);
  draw_warps(canvas, area.adjusted(0, 4, 0, -8), occupancy);
}

QString caption_of(const Scene& /*scene*/) {
  return "Each square is room for a warp, with the number of its block. The more warps, the more there is to "
         "run while others wait for memory.";
}

}  // namespace

View occupancy_view() { return inside_view("occupancy", "Occupancy", caption_of, draw_occupancy); }

}  // namespace gx::ui
