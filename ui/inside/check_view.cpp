#include "compute/core/replay.h"
#include "compute/exercises/grade.h"
#include "ui/drawing/grid.h"
#include "ui/drawing/qformat.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

/// Null if the check found nothing wrong with it.
const WrongCell* wrong_cell(const Verdict& verdict, Index cell) {
  const auto found = std::ranges::lower_bound(verdict.wrong_cells, cell, {}, &WrongCell::index);
  return found != verdict.wrong_cells.end() && found->index == cell ? &*found : nullptr;
}

/// Where the check was a sample, or stopped listing, an unmarked cell may be wrong too.
bool knows_every_cell(const Verdict& verdict) {
  if (verdict.method.find("sampled") != std::string::npos) return false;
  return verdict.passed ||
         (!verdict.wrong_cells.empty() && verdict.wrong_cells.size() < Verdict::most_wrong_cells);
}

/// It lives as long as the figure.
struct Checked {
  const Array& output;
  std::size_t slot = 0;
  /// 0 for a list.
  Index width = 0;
  const Verdict& verdict;
  const Simulation* simulation = nullptr;
};

QString tip_of(const Checked& checked, Index cell) {
  const auto& [output, slot, width, verdict, simulation] = checked;
  if (cell >= output.size()) return {};
  QString tip = qformat("Element {}", cell);
  if (width > 0) tip += qformat(" (row {}, column {})", cell / width, cell % width);
  tip += " is " + qt(output.text_at(cell));
  if (const WrongCell* wrong = wrong_cell(verdict, cell))
    tip += qformat(" and should be {:.{}g}", wrong->expected, output.type() == ElementType::f32 ? 9 : 16);
  const std::string writer =
      simulation != nullptr ? writer_text(*simulation, slot, cell * size_of(output.type())) : "";
  return writer.empty() ? tip : tip + ";\n" + qt(writer);
}

void draw_check(Canvas& canvas, QRectF area, const Checked& checked) {
  const Theme& theme = canvas.theme();
  const Array& output = checked.output;
  const Verdict& verdict = checked.verdict;
  if (verdict.method.empty()) return canvas.notice(area, "The kernel gave no result.");

  const Index columns = checked.width > 0 ? checked.width : columns_for_list(output.size(), 16, area);
  const Index rows = divide_up(output.size(), columns);
  const bool is_sure = knows_every_cell(verdict);
  const QColor unmarked = is_sure ? theme.pale(0) : theme.tint(theme.muted, 0.2);
  draw_colour_key(canvas, take_bottom(area, 22),
                  {{unmarked, is_sure ? "right" : "not known to be wrong"}, {theme.series(5), "wrong"}});
  const auto colour = [&](Index row, Index column) {
    if (row * columns + column >= output.size()) return QColor();
    return wrong_cell(verdict, row * columns + column) != nullptr ? theme.series(5) : unmarked;
  };
  const auto label = [&](Index row, Index column) {
    const Index cell = std::min(row * columns + column, output.size() - 1);
    return wrong_cell(verdict, cell) != nullptr ? "✗" : short_number(output.at(cell), 2);
  };
  const auto tip = [=](Index row, Index column) { return tip_of(checked, row * columns + column); };
  QRectF grid = fit_grid(area, rows, columns, 56);
  if (grid.height() < 40 && rows > 1)
    grid = centred(area, {grid.width(), std::min(area.height(), 16.0 * rows)});
  draw_grid(canvas, grid, {rows, columns, colour, label, tip, 0});
  // A few wrong cells among millions would fall between the pixels.
  if (!canvas.viewpoint().zoom.empty() || verdict.wrong_cells.size() > 256) return;
  for (const WrongCell& wrong : verdict.wrong_cells)
    canvas.outline(cells_in(grid, rows, columns, {{wrong.index / columns, 1}, {wrong.index % columns, 1}}),
                   theme.series(5));
}

void draw_result(Canvas& canvas, QRectF area, const Result& result) {
  const std::vector<BufferSpec> specs = result.setup.problem->buffers();
  const std::size_t slot = std::ranges::find_if(specs, &BufferSpec::is_output) - specs.begin();
  const Index width = specs[slot].shape.size() > 1 ? specs[slot].shape.back() : specs[slot].line;
  draw_check(canvas, area,
             {result.arrays[slot], slot, width, result.record.verdict,
              result.simulation ? &*result.simulation : nullptr});
}

constexpr const char* pointing_hint = "Point at a cell for the thread that wrote it.";

Figure figure_of_attempt(const SharedProgramRun& run) {
  if (!run->attempt || run->attempt->verdict.method.empty())
    return notice_figure("The kernel gave no result.");
  return {.title = qt(run->attempt->output_name + ", at " + run->attempt->sizes),
          .hint = pointing_hint,
          .origin = "Simulator",
          .draw = [run](Canvas& canvas, QRectF area) {
            const Attempt& attempt = *run->attempt;
            const Shape& shape = attempt.output.shape();
            draw_check(canvas, area,
                       {attempt.output, attempt.slot, shape.size() > 1 ? shape.back() : 0, attempt.verdict,
                        &run->simulation});
          }};
}

}  // namespace

View check_view() {
  return {.name = "check",
          .label = "Check",
          .caption = [](const Result& result) { return qt(result.record.verdict.summary() + "."); },
          .draw = draw_result,
          .of_program = figure_of_attempt,
          .hint = [](const Result& result) { return QString(result.simulation ? pointing_hint : ""); }};
}

}  // namespace gx::ui
