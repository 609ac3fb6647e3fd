#include <bit>

#include "compute/core/text.h"
#include "compute/labs/gemm/warp_load.h"
#include "ui/charts/kernel_looks.h"
#include "ui/drawing/controls.h"
#include "ui/labs/gemm/cells.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Matrix;
using gemm::Spread;
using gemm::Tiling;

struct Rung {
  const char* name;
  Tiling tiling;
};

std::vector<Rung> rungs_for(const Result& result) {
  const bool opencl = result.record.device.backend() == Backend::opencl;
  const Index bytes = format_of(result.problem<GemmProblem>().precision).bytes;
  if (bytes == 2)
    return {{"naive", gemm::naive_tiling}, {"wmma", gemm::wmma_tiling}, {"wgmma", gemm::wgmma_tiling}};
  if (bytes != 4) return {{"naive", gemm::naive_tiling}};
  return {{"naive", gemm::naive_tiling},
          {"coalesced", gemm::coalesced_tiling},
          {"shared-tiles", gemm::shared_tiling},
          {"register-tiles", gemm::register_tiling},
          {"pipelined", opencl ? gemm::opencl_pipelined_tiling : gemm::pipelined_tiling}};
}

/// The product as our kernels see it, with a row-major C.
struct Scene {
  Tiling tiling;
  Matrix a;
  Matrix b;
  QString a_name;
  QString b_name;
  QString c_name;
  Index element_bytes;
  const char* kernel;
};

struct Owner {
  int warp;
  int lane;
};

Owner owner_of(const Spread& spread, Index place) {
  return {static_cast<int>(place / spread.per_warp()), static_cast<int>(place / spread.run % spread.lanes)};
}

int thread_of(const Tiling& tiling, Index row, Index column) {
  const Owner down = owner_of(tiling.rows, row);
  const Owner across = owner_of(tiling.columns, column);
  return 32 * (down.warp * tiling.columns.warps + across.warp) + down.lane * tiling.columns.lanes +
         across.lane;
}

/// 0 if only the block touches a row or column, 1 if the chosen warp does, and 2 if the chosen thread does.
int nearness(const Spread& spread, Index place, Index chosen) {
  if (owner_of(spread, place).warp != owner_of(spread, chosen).warp) return 0;
  return owner_of(spread, place).lane == owner_of(spread, chosen).lane ? 2 : 1;
}

QColor colour_of(const Theme& theme, int nearness) {
  return std::array{theme.tint(theme.series(0), 0.22), theme.tint(theme.series(1), 0.65), theme.text}.at(
      nearness);
}

void draw_block(Canvas& canvas, QRectF area, const Scene& scene) {
  const Theme& theme = canvas.theme();
  const Tiling& tiling = scene.tiling;
  const Index rows = tiling.rows.per_block();
  const Index columns = tiling.columns.per_block();
  constexpr double gap = 8;
  const double thickness = tiling.depth == 1 ? 14 : 40;
  const QRectF c =
      fit_grid(area.adjusted(thickness + gap + 24, thickness + gap, -30, -18), rows, columns, 18);
  const QRectF a(c.left() - gap - thickness, c.top(), thickness, c.height());
  const QRectF b(c.left(), c.top() - gap - thickness, c.width(), thickness);
  const QPointF pointer = canvas.viewpoint().pointer.value_or(QPointF());
  const std::pair<Index, Index> chosen =
      c.contains(pointer) ? cell_at(c, rows, columns, pointer) : std::pair<Index, Index>();

  const auto down = [&](Index row) { return nearness(tiling.rows, row, chosen.first); };
  const auto across = [&](Index column) { return nearness(tiling.columns, column, chosen.second); };
  const auto colour = [&](int near, bool inside) {
    return inside ? colour_of(theme, near) : theme.tint(colour_of(theme, near), 0.25);
  };
  draw_grid(canvas, a, {rows, tiling.depth, [&](Index row, Index k) {
                          return colour(down(row), row < scene.a.rows && k < scene.a.columns);
                        }});
  draw_grid(canvas, b, {tiling.depth, columns, [&](Index k, Index column) {
                          return colour(across(column), k < scene.b.rows && column < scene.b.columns);
                        }});
  draw_grid(canvas, c,
            {.rows = rows,
             .columns = columns,
             .colour =
                 [&](Index row, Index column) {
                   return colour(std::min(down(row), across(column)),
                                 row < scene.a.rows && column < scene.b.columns);
                 },
             .tip =
                 [scene](Index row, Index column) {
                   const int thread = thread_of(scene.tiling, row, column);
                   return qformat("{}[{}][{}]: thread {}, which is lane {} of warp {}", scene.c_name, row,
                                  column, thread, thread % 32, thread / 32);
                 }});
  canvas.tip(a, qformat("The {}×{} elements of {} that the block takes at a time", rows, tiling.depth,
                        scene.a_name));
  canvas.tip(b, qformat("The {}×{} elements of {} that the block takes at a time", tiling.depth, columns,
                        scene.b_name));
  const TextStyle name{.pixels = 15, .bold = true};
  canvas.text({a.left() - 26, a.top(), 24, a.height()}, scene.a_name, name);
  canvas.text({b.right() + 2, b.top(), 26, b.height()}, scene.b_name, name);
  canvas.text({c.right() + 2, c.top(), 26, c.height()}, scene.c_name, name);
  const Matrix whole{scene.a.rows, scene.b.columns};
  canvas.text({area.left(), c.bottom() + 2, area.width(), 18},
              qformat("{}: block 1 of {}", scene.kernel, format_count(tiling.blocks(whole))),
              {.pixels = 12, .colour = theme.muted});
}

void draw_key(const Canvas& canvas, QRectF area, const Tiling& tiling) {
  const auto line = [&](int near, const QString& who, int rows, int columns) {
    QRectF row = take_top(area, 21);
    canvas.box(centred(take_left(row, 14), {14, 14}), colour_of(canvas.theme(), near), 3);
    canvas.text(row.adjusted(8, 0, 0, 0), qformat("{}: {}×{} of C", who, rows, columns),
                {.align = align_left});
  };
  line(0, QString("A block of %1 warps").arg(tiling.threads() / 32), tiling.rows.per_block(),
       tiling.columns.per_block());
  line(1, "A warp of 32 threads", tiling.rows.per_warp(), tiling.columns.per_warp());
  line(2, "A thread", tiling.rows.per_thread(), tiling.columns.per_thread());
}

void draw_load(Canvas& canvas, QRectF area, const Scene& scene, gemm::Factor factor) {
  const Theme& theme = canvas.theme();
  const bool is_a = factor == gemm::Factor::a;
  const gemm::WarpLoad load =
      gemm::first_load(scene.tiling, factor, is_a ? scene.a : scene.b, scene.element_bytes);
  const Index per_sector = gemm::sector_bytes / scene.element_bytes;
  double wanted = 0;
  for (const auto& sector : load) wanted += std::popcount(sector.second);
  const auto sectors = static_cast<double>(load.size());
  canvas.text(take_top(area, 22),
              QString("A warp's load from %1: %2")
                  .arg(is_a ? scene.a_name : scene.b_name, qt(counted(sectors, "transaction"))),
              {.pixels = 14, .align = align_left, .bold = true});
  canvas.text(take_top(area, 18),
              qformat("{:g} bytes move, of which it wants {:g}", sectors * gemm::sector_bytes,
                      wanted * static_cast<double>(scene.element_bytes)),
              {.pixels = 12, .colour = theme.muted, .align = align_left});
  area.setHeight(std::min(area.height() - 4, 72.0));
  Index shown = 0;
  for (const auto& sector : load) {
    const QRectF box = cells_in(area, 4, 8, {{shown / 8, 1}, {shown % 8, 1}}).adjusted(0, 2, -5, -2);
    ++shown;
    canvas.box(box, theme.line);
    for (Index i = 0; i < per_sector; ++i) {
      if ((sector.second >> i & 1) != 0)
        canvas.box(cells_in(box, 1, per_sector, {{0, 1}, {i, 1}}), theme.series(1));
    }
    canvas.tip(box,
               qformat("Offsets {} to {}", sector.first * per_sector, (sector.first + 1) * per_sector - 1));
  }
}

/// How often the average element of A and B leaves global memory. With no shared tile, each thread fetches
/// its own.
double fetches_of(const Tiling& tiling, const Scene& scene) {
  const auto sharers = [&](const Spread& spread) {
    return tiling.depth > 1 ? spread.per_block() : spread.per_thread();
  };
  const Index of_a = scene.a.size() * divide_up(scene.b.columns, sharers(tiling.columns));
  const Index of_b = scene.b.size() * divide_up(scene.a.rows, sharers(tiling.rows));
  return static_cast<double>(of_a + of_b) / static_cast<double>(scene.a.size() + scene.b.size());
}

void draw_reuse(Canvas& canvas, QRectF area, const Scene& scene, const std::vector<Rung>& rungs,
                const Rung& chosen) {
  const Theme& theme = canvas.theme();
  canvas.text(take_top(area, 24), "Fetches of an element", {.pixels = 14, .align = align_left, .bold = true});
  const double height = std::min(44.0, area.height() / static_cast<double>(rungs.size()));
  for (const Rung& rung : rungs) {
    QRectF row = take_top(area, height);
    const double fetches = fetches_of(rung.tiling, scene);
    const bool is_chosen = &rung == &chosen;
    canvas.tip(row,
               qformat("{} fetches each element {} times, on average", rung.name, short_number(fetches)));
    const QRectF label = take_top(row, 17);
    canvas.text(label, rung.name, {.pixels = 12, .align = align_left, .bold = is_chosen});
    canvas.text(label, short_number(fetches) + "×", {.pixels = 12, .align = align_right, .bold = is_chosen});
    row.setSize({std::max(2.0, row.width() * fetches / fetches_of(rungs.front().tiling, scene)),
                 std::min(14.0, row.height() - 4)});
    canvas.box(row, kernel_style(theme, "gemm", rung.name).colour, 2, is_chosen ? theme.text : QColor());
  }
}

void draw_tiles(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const std::vector<Rung> rungs = rungs_for(result);
  QStringList names;
  for (const Rung& rung : rungs) names << rung.name;
  QRectF controls = take_top(area, 26);
  const Rung& rung = rungs.at(draw_choices(canvas, controls, names,
                                           std::max<Index>(0, names.indexOf(qt(result.record.kernel.name)))));
  if (std::min({problem.c.rows, problem.c.columns, problem.call.k}) < 32) {
    take_left(controls, 12);
    draw_button(canvas, controls, "Fill the tiles: 256×64 by 64×128",
                Change{{{"m", "256"}, {"n", "128"}, {"k", "64"}}});
  }

  const gemm::BlasCall& call = problem.call;
  const auto name = [&](const gemm::Operand& operand) {
    return qt(operand.name + (operand.transpose == call.swapped ? "ᵀ" : ""));
  };
  Scene scene{rung.tiling,
              call.second().transposed(),
              call.first().transposed(),
              name(problem.second()),
              name(problem.first()),
              name(problem.c),
              gemm::format_of(problem.precision).bytes,
              rung.name};
  if (rung.tiling.along_k.width == 8) {  // wmma works on copies whose lines are aligned
    for (Matrix* matrix : {&scene.a, &scene.b}) matrix->ld = divide_up(matrix->ld, 8) * 8;
  }
  take_top(area, 8);
  QRectF side = take_right(area, std::min(380.0, area.width() * 0.37));
  const QRectF middle = take_right(area, area.width() * 0.4).adjusted(0, 0, -24, 0);
  draw_reuse(canvas, centred(middle, {middle.width(), std::min(middle.height(), 330.0)}), scene, rungs, rung);
  draw_block(canvas, area, scene);
  side = centred(side, {side.width(), std::min(side.height(), 330.0)});
  draw_key(canvas, take_top(side, 72), rung.tiling);
  if (rung.tiling.depth > 1 && rung.tiling.along_k.width == 0) {
    return canvas.paragraph(side,
                            "No warp loads from global memory. The copy engine fetches whole 64×64 boxes, in "
                            "full lines of 128 bytes.",
                            {.pixels = 14, .align = align_left});
  }
  draw_load(canvas, take_top(side, side.height() / 2), scene, gemm::Factor::a);
  draw_load(canvas, side, scene, gemm::Factor::b);
}

QString tiles_caption(const Result& result) {
  const KernelInfo& ran = result.record.kernel;
  const bool is_drawn =
      result.record.device.backend() != Backend::cpu &&
      std::ranges::any_of(rungs_for(result), [&](const Rung& rung) { return rung.name == ran.name; });
  return QString(
             "A block fetches a tile once, and all of its threads use it. So each element of A and B is "
             "fetched less often.") +
         (is_drawn ? "" : " These are our GPU kernels, and not the one that ran.");
}

}  // namespace

View tiles_view() {
  return {.name = "tiles",
          .label = "Tiles",
          .caption = tiles_caption,
          .draw = draw_tiles,
          .example = {{"m", "256"}, {"n", "128"}, {"k", "64"}},
          .follows_pointer = true,
          .hint = fixed_caption("Point at the block to choose a thread."),
          .origin = "Worked out from the tilings of our GPU kernels, and not from a run"};
}

}  // namespace gx::ui
