#include <cmath>

#include "compute/labs/gemm/diagnosis.h"
#include "ui/drawing/controls.h"
#include "ui/labs/gemm/cells.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;

constexpr Index most_counted = 1 << 20;

/// The two may have been summed in different orders.
bool differs(const Cells& got, const Cells& meant, Index offset) {
  const double x = got.value(offset);
  const double y = meant.value(offset);
  return x != y && !(std::isnan(x) && std::isnan(y)) && !(std::abs(x - y) <= 1e-4 * meant.largest());
}

QString tally(const Cells& got, const Cells& meant, bool right) {
  const gemm::Matrix& c = got.operand();
  if (c.size() > most_counted || right) return {};
  Index wrong = 0;
  for (Index i = 0; i < c.size(); ++i)
    wrong += differs(got, meant, c.offset(i / c.columns, i % c.columns)) ? 1 : 0;
  return wrong == 0 ? ": right, but only for these values" : qformat(": {} of {} wrong", wrong, c.size());
}

/// Returns where the cells of C go, right under the heading.
QRectF draw_heading(const Canvas& canvas, QRectF area, const gemm::Matrix& c, const QString& heading) {
  const QRectF title = take_top(area, 26);
  const QRectF place = fit_grid(area.adjusted(12, 0, -12, -8), c.rows, c.columns, 72);
  canvas.text(title.translated(0, place.top() - title.bottom()), heading, {.pixels = 14, .bold = true});
  return place;
}

/// For a result too large to mark cell by cell.
void draw_wrong_places(Canvas& canvas, QRectF area, const Cells& got, const Cells& meant) {
  const gemm::Matrix& c = got.operand();
  const auto colour = [&](Index row, Index column) {
    return differs(got, meant, c.offset(row, column)) ? canvas.theme().bad : canvas.theme().line;
  };
  draw_grid(canvas, draw_heading(canvas, area, c, "Where they differ"), {c.rows, c.columns, colour});
}

void draw_mistake(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const Theme& theme = canvas.theme();
  const SharedResult& right = result.variants.front().result;
  if (!right) return canvas.notice(area, qt(result.variants.front().refusal));
  const gemm::Diagnosis diagnosis = gemm::diagnose(problem);

  const bool is_right = diagnosis.right && result.record.verdict.passed;
  const std::string headline = diagnosis.right && !is_right
                                   ? "The call is right, but the kernel's result is not."
                                   : diagnosis.headline;
  canvas.text(take_top(area, 30), qt((is_right ? "✓ " : "✗ ") + headline),
              {.pixels = 20, .colour = is_right ? theme.good : theme.bad, .bold = true});
  const TextStyle style{.pixels = 14};
  if (diagnosis.reason.empty()) {
    QRectF buttons = centred(take_top(area, 30), {390, 26});
    draw_button(canvas, buttons, "Forget to swap the operands", Change{{{"mistake", "unswapped"}}});
    draw_button(canvas, buttons, "Read C in the wrong order", Change{{{"mistake", "c-misread"}}});
  } else {
    canvas.paragraph(take_top(area, Canvas::paragraph_height(area.width(), qt(diagnosis.reason), style) + 4),
                     qt(diagnosis.reason), style);
  }
  for (const auto& [label, call] : {std::pair{"Right", problem.right_call}, {"Issued", problem.call}}) {
    QRectF row = centred(take_bottom(area, 28), {std::min(area.width(), 660.0), 24});
    canvas.text(take_left(row, 56), label, {.colour = theme.muted, .align = align_left, .bold = true});
    draw_short_call(canvas, row, problem, call);
  }

  const gemm::Operand& c = problem.c;
  const Cells got(result, c, theme);
  const Cells meant(*right, right->problem<GemmProblem>().c, theme);
  const bool numbered = std::max(c.rows, c.columns) <= 12;
  const auto draw_side = [&](QRectF side, const Cells& cells, const QString& heading) {
    const QRectF place = draw_heading(canvas, side, c, heading);
    Grid grid = cells.grid(c);
    const auto is_wrong = [&](Index row, Index column) {
      return &cells == &got && differs(got, meant, c.offset(row, column));
    };
    if (numbered)
      grid.colour = [&](Index row, Index column) {
        return theme.tint(theme.series(is_wrong(row, column) ? 5 : 0), 0.3);
      };
    draw_grid(canvas, place, grid);
    for (Index i = 0; numbered && i < c.size(); ++i) {
      const QRectF cell = cells_in(place, c.rows, c.columns, {{i / c.columns, 1}, {i % c.columns, 1}});
      if (is_wrong(i / c.columns, i % c.columns))
        canvas.box(cell.adjusted(1.5, 1.5, -1.5, -1.5), {}, 3, theme.bad);
    }
  };
  take_top(area, 4);
  if (!numbered) draw_wrong_places(canvas, take_right(area, area.width() / 3), got, meant);
  draw_side(take_left(area, area.width() / 2), got, "As issued" + tally(got, meant, diagnosis.right));
  draw_side(area, meant, "From the right call");
}

}  // namespace

View mistake_view() {
  return {.name = "mistake",
          .label = "Mistake",
          .caption = fixed_caption("Both calls really ran."),
          .draw = draw_mistake,
          .example = {{"a", "1 2 0; 4 3 1; 2 0 5"}, {"b", "3 1 4; 0 2 1; 5 0 2"}, {"mistake", "unswapped"}},
          .extras = {.variants = {with_right_call()}},
          .hint = fixed_caption(
              "Choose a mistake or one of their presets, or change an argument in the Call tab."),
          .objection = wrong_call};
}

}  // namespace gx::ui
