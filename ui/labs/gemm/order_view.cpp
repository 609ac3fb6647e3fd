#include <cmath>

#include "ui/labs/gemm/cells.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Layout;
using gemm::Matrix;

/// As much of A as can be followed by eye.
Matrix corner_of(const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const double first = problem.original(problem.a, 0, 0);
  const Index more = first == std::trunc(first) ? 1 : 0;  // fractions need wider cells
  return {std::min(problem.a.rows, 3 + more), std::min(problem.a.columns, 4 + more)};
}

struct Strip {
  Matrix order;
  QRectF area;

  [[nodiscard]] QRectF cell(Index row, Index column) const {
    return cells_in(area, 1, order.size(), {{0, 1}, {order.offset(row, column), 1}});
  }
};

void draw_strip_labels(const Canvas& canvas, const QRectF& room, const Strip& strip, bool above) {
  const Theme& theme = canvas.theme();
  const auto beside = [&](const QRectF& box, double gap, double height) {
    return QRectF(box.left(), above ? strip.area.top() - gap - height : strip.area.bottom() + gap,
                  box.width(), height);
  };
  for (Index offset = 0; offset < strip.order.size(); ++offset) {
    const QRectF cell = strip.cell(strip.order.row_at(offset), strip.order.column_at(offset));
    canvas.box(cell.adjusted(1, 1, -1, -1), {}, 3, theme.line);
    canvas.text(beside(cell, 0, 18), QString::number(offset), {.pixels = 11, .colour = theme.muted});
  }
  const QString formula =
      above ? "Row-major:  offset = row × %1 + column" : "Column-major:  offset = column × %1 + row";
  canvas.text(beside(room, 18, 24), formula.arg(strip.order.ld), {.pixels = 15, .bold = true});
}

void draw_order(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  const gemm::Operand& a = result.problem<GemmProblem>().a;
  const Cells cells(result, a, theme);
  const Matrix corner = corner_of(result);
  const double moment = canvas.viewpoint().moment(static_cast<int>(corner.columns));

  const QRectF written = fit_grid(take_left(area, area.width() * 0.24).adjusted(0, 24, -16, -24), corner.rows,
                                  corner.columns, 52);
  canvas.text(centred(written.translated(0, -14 - written.height() / 2), {180, 20}),
              corner.size() < a.size() ? "A's corner, on its own" : "A as written",
              {.pixels = 15, .bold = true});
  const double side = std::min(60.0, area.width() / static_cast<double>(corner.size()));
  const QRectF middle =
      centred(area, {side * static_cast<double>(corner.size()), std::min(area.height() - 92, 330.0)});
  const double height = std::max(side, 34.0);
  const Strip from{corner, {middle.topLeft(), QSizeF(middle.width(), height)}};
  const Strip to{corner.in_layout(Layout::column), from.area.translated(0, middle.height() - height)};
  draw_strip_labels(canvas, area, from, true);
  draw_strip_labels(canvas, area, to, false);

  for (const bool travellers : {false, true}) {  // they pass over the arrows
    for (Index place = 0; place < corner.size(); ++place) {
      const Index row = corner.row_at(place);
      const Index column = corner.column_at(place);
      const Index offset = a.offset(row, column);
      const QColor colour = theme.pale(row);
      const double done = std::clamp(moment - static_cast<double>(column), 0.0, 1.0);
      const QRectF start = from.cell(row, column);
      const QRectF end = to.cell(row, column);
      if (travellers) {
        draw_cell(canvas, start.translated((end.topLeft() - start.topLeft()) * done), colour,
                  cells.label(offset));
        continue;
      }
      const QRectF own = cells_in(written, corner.rows, corner.columns, {{row, 1}, {column, 1}});
      draw_cell(canvas, own, colour, cells.label(offset));
      draw_cell(canvas, start, colour, cells.label(offset));
      if (done > 0)
        canvas.arrow({start.center().x(), start.bottom()}, {end.center().x(), end.top()},
                     theme.tint(theme.series(row), done));
      const QString tip = cells.equation(offset) + qformat("\nrow-major offset {}, column-major offset {}",
                                                           place, to.order.offset(row, column));
      for (const QRectF& box : {own, start, end}) canvas.tip(box, tip);
    }
  }
  if (moment > 0 && moment < static_cast<double>(corner.columns)) {
    const Span moving{static_cast<Index>(std::ceil(moment)) - 1, 1};
    canvas.outline(cells_in(written, 1, corner.columns, {{0, 1}, moving}), theme.text);
  }
}

}  // namespace

View order_view() {
  return {.name = "order",
          .label = "Order",
          .caption =
              fixed_caption("One matrix, two orders in memory. Each step carries a column from row-major to "
                            "column-major order."),
          .draw = draw_order,
          .frames = [](const Result& result) { return static_cast<int>(corner_of(result).columns); }};
}

}  // namespace gx::ui
