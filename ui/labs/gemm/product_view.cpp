#include <cmath>

#include "compute/labs/gemm/diagnosis.h"
#include "ui/labs/gemm/cells.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;

/// Both maps follow one zoom.
void draw_map(Canvas& canvas, QRectF area, const QString& heading, Grid grid, double largest,
              const QString& scale) {
  grid.zoom_part = 0;
  const auto [rows, columns] = canvas.visible(0, grid.rows, grid.columns);
  const QRectF title = take_top(area, 22);
  const QRectF cells = fit_grid(area.adjusted(0, 0, -100, -8), rows.count, columns.count, 110);
  canvas.text(title.translated(0, cells.top() - title.bottom()).adjusted(0, 0, -60, 0), heading,
              {.bold = true});
  draw_grid(canvas, cells, grid);
  const QRectF bar = centred({cells.right() + 10, cells.top(), 84, cells.height()},
                             {84, std::clamp(cells.height(), std::min(160.0, area.height()), 400.0)});
  draw_colour_bar(canvas, bar, -largest, largest, scale,
                  [&](double share) { return canvas.theme().diverging(2 * share - 1); });
}

void draw_errors(Canvas& canvas, const QRectF& area, const gemm::Matrix& c, const Drift& drift) {
  const Array& errors = drift.errors;
  const Extent extent = drift.envelope.extent(0, errors.size());
  const double largest = std::max({0.0, -extent.low, extent.high});
  const bool sampled = errors.size() < c.size();
  if (largest == 0)
    return canvas.notice(area,
                         "No error: nothing finite had to be rounded.\nTry fractions, or a narrower type.");

  const auto place = [=](Index row, Index column) { return row * errors.columns() + column; };
  const auto tip = [=](Index row, Index column) {
    return qformat("C[{}][{}] is off by {}", row * c.rows / errors.rows(),
                   column * c.columns / errors.columns(), short_number(errors.at(place(row, column))));
  };
  draw_map(
      canvas, area,
      QString("Error against f64: up to %1%2").arg(short_number(largest, 2), sampled ? " in a sample" : ""),
      {.rows = errors.rows(),
       .columns = errors.columns(),
       .colour =
           [&](Index row, Index column) {
             return canvas.theme().diverging(errors.at(place(row, column)) / largest);
           },
       .label = [&](Index row, Index column) { return short_number(errors.at(place(row, column)), 2); },
       .tip = tip},
      largest, "C − exact");
}

void draw_product(Canvas& canvas, QRectF area, const Result& result) {
  const gemm::Operand& c = result.problem<GemmProblem>().c;
  const Cells cells(result, c, canvas.theme());
  const auto [rows, columns] = canvas.visible(0, c.rows, c.columns);
  const QString heading = rows.count * columns.count == c.size()
                              ? "C, " + shape_of(c)
                              : qformat("Rows {} to {}, columns {} to {}", rows.first, rows.end() - 1,
                                        columns.first, columns.end() - 1);
  draw_map(canvas, take_left(area, area.width() / 2).adjusted(0, 0, -8, 0), heading, cells.grid(c),
           cells.largest(), "Element of C");
  if (result.drift) draw_errors(canvas, area, c, *result.drift);
}

QString product_caption(const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  if (!gemm::diagnose(problem).right)
    return "The call is wrong, so this error is the mistake's, and not rounding's.";
  const gemm::NumberFormat format = gemm::format_of(problem.precision);
  return qformat("{} keeps {} bits of each input, about {} digits. Each element of C sums {} products in {}.",
                 format.name, format.fraction_bits + 1,
                 std::lround((format.fraction_bits + 1) * std::log10(2)), problem.call.k,
                 gemm::format_of(problem.c.precision).name);
}

}  // namespace

View product_view() {
  return {.name = "result",
          .label = "Result",
          .caption = product_caption,
          .draw = draw_product,
          .example = {{"m", "192"}, {"n", "256"}, {"k", "128"}, {"type", "bf16"}},
          .extras = {.drift = true},
          .objection = wrong_call};
}

}  // namespace gx::ui
