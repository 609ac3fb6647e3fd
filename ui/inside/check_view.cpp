#include "compute/core/replay.h"
#include "ui/drawing/grid.h"
#include "ui/drawing/qformat.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

void draw_check(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  const std::vector<BufferSpec> specs = result.setup.problem->buffers();
  const std::size_t slot = std::ranges::find_if(specs, &BufferSpec::is_output) - specs.begin();
  const Array& output = result.arrays[slot];
  const Verdict& verdict = result.record.verdict;
  if (!verdict.passed && verdict.max_error == HUGE_VAL && verdict.method.empty())
    return canvas.notice(area, "The kernel gave no result.");

  const Index width = specs[slot].shape.size() > 1 ? specs[slot].shape.back() : specs[slot].line;
  const Index columns = width > 0 ? width : columns_for_list(output.size(), 16, area);
  const Index rows = divide_up(output.size(), columns);
  const auto wrong_at = [&verdict](Index cell) {
    const auto found = std::ranges::lower_bound(verdict.wrong_cells, cell, {}, &WrongCell::index);
    return found != verdict.wrong_cells.end() && found->index == cell ? &*found : nullptr;
  };
  // Where the check was a sample, or stopped listing, an unmarked cell may be wrong too.
  const bool knows_all = verdict.passed || (verdict.method.find("sampled") == std::string::npos &&
                                            !verdict.wrong_cells.empty() &&
                                            verdict.wrong_cells.size() < Verdict::most_wrong_cells);
  const auto tip = [=, &output, &result](Index row, Index column) {
    const Index cell = row * columns + column;
    if (cell >= output.size()) return QString();
    const WrongCell* wrong = wrong_at(cell);
    const std::string writer =
        result.simulation ? writer_text(*result.simulation, slot, cell * size_of(output.type())) : "";
    return qformat("Element {}{} is {}{}{}", cell,
                   width > 0 ? fmt::format(" (row {}, column {})", row, column) : "", output.text_at(cell),
                   wrong != nullptr ? fmt::format(" and should be {:.9g}", wrong->expected) : "",
                   writer.empty() ? "" : ";\n" + writer);
  };
  const QColor unmarked = knows_all ? theme.pale(0) : theme.tint(theme.muted, 0.2);
  draw_colour_key(canvas, take_bottom(area, 22),
                  {{unmarked, knows_all ? "right" : "not known to be wrong"}, {theme.series(5), "wrong"}});
  QRectF grid = fit_grid(area, rows, columns, 56);
  if (grid.height() < 40 && rows > 1)
    grid = centred(area, {grid.width(), std::min(area.height(), 16.0 * rows)});
  draw_grid(
      canvas, grid,
      {.rows = rows,
       .columns = columns,
       .colour =
           [&](Index row, Index column) {
             const Index cell = row * columns + column;
             return cell >= output.size() ? QColor() : wrong_at(cell) != nullptr ? theme.series(5) : unmarked;
           },
       .label =
           [&](Index row, Index column) {
             const Index cell = row * columns + column;
             return cell >= output.size()       ? QString()
                    : wrong_at(cell) != nullptr ? "✗"
                                                : short_number(output.at(cell), 2);
           },
       .tip = tip,
       .zoom_part = 0});
  // A few wrong cells among millions would fall between the pixels.
  if (!canvas.viewpoint().zoom.empty() || verdict.wrong_cells.size() > 256) return;
  for (const WrongCell& wrong : verdict.wrong_cells)
    canvas.outline(cells_in(grid, rows, columns, {{wrong.index / columns, 1}, {wrong.index % columns, 1}}),
                   theme.series(5));
}

}  // namespace

View check_view() {
  return {.name = "check",
          .label = "Check",
          .caption =
              [](const Result& result) {
                return qt(result.record.verdict.summary()) +
                       (result.simulation ? ". Point at a cell for the thread that wrote it." : ".");
              },
          .draw = draw_check};
}

}  // namespace gx::ui
