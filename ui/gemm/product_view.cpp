#include <cmath>

#include "compute/gemm/problem.h"
#include "ui/drawing/grid.h"
#include "ui/gemm/views.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;

void draw_product(Canvas& canvas, QRectF area, const Result& result) {
  const gemm::Matrix c = result.problem<GemmProblem>().c;
  const Array& memory = result.arrays[GemmProblem::slot_c];
  Extent extent = result.envelopes[GemmProblem::slot_c].extent(0, memory.size());
  extent.include({0, 0});
  const double largest = std::max({-extent.low, extent.high, 1e-300});
  const auto colour = [largest, theme = &canvas.theme()](double value) {
    return theme->diverging(value / largest);
  };

  const QRectF heading = take_top(area, 20);

  const auto [rows, columns] = canvas.visible(0, c.rows, c.columns);
  const QRectF cells = fit_grid(area.adjusted(0, 0, -100, -8), rows.count, columns.count, 130);
  canvas.text(centred({cells.left(), cells.top() - 22, cells.width(), 20}, heading.size()),
              QString("Rows %1 to %2, columns %3 to %4")
                  .arg(rows.first)
                  .arg(rows.end() - 1)
                  .arg(columns.first)
                  .arg(columns.end() - 1),
              {.pixels = 12, .colour = canvas.theme().muted});
  draw_grid(canvas, cells,
            {.rows = c.rows,
             .columns = c.columns,
             .colour = [=](Index row, Index column) { return colour(memory.at(c.offset(row, column))); },
             .label = [=](Index row, Index column) { return short_number(memory.at(c.offset(row, column))); },
             .tip =
                 [=](Index row, Index column) {
                   return QString("C[%1][%2] = %3")
                       .arg(row)
                       .arg(column)
                       .arg(qt(memory.text_at(c.offset(row, column))));
                 },
             .zoom_part = 0});
  const QRectF bar = centred({cells.right() + 18, cells.top(), 82, cells.height()},
                             {82, std::clamp(cells.height(), std::min(160.0, area.height()), 400.0)});
  draw_colour_bar(canvas, bar, extent.low, extent.high, "Element of C",
                  [&](double share) { return colour(std::lerp(extent.low, extent.high, share)); });
}

QString product_caption(const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  return QString("Each element of C is a row of A times a column of B: a sum of %1 products.")
      .arg(problem.call.k);
}

}  // namespace

View product_view() { return {"result", "Result", product_caption, draw_product}; }

}  // namespace gx::ui
