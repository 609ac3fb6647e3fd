#include "compute/black_scholes/options_problem.h"
#include "compute/core/text.h"
#include "ui/black_scholes/views.h"

namespace gx::ui {
namespace {

using namespace black_scholes;

constexpr double row_height = 26;

void draw_row(const Canvas& canvas, QRectF row, const QStringList& cells, const TextStyle& style) {
  const double width = row.width() / static_cast<double>(cells.size());
  for (const QString& cell : cells) canvas.text(take_left(row, width).adjusted(2, 0, -10, 0), cell, style);
}

/// To a millionth of the strike, which is what f32 can promise.
QString price_text(double price, double strike_price) {
  return QString::number(price, 'f',
                         std::clamp(6 - static_cast<int>(std::ceil(std::log10(strike_price))), 0, 15));
}

void draw_table(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<OptionsProblem>();
  const Theme& theme = canvas.theme();
  QStringList titles{"option"};
  for (const std::string& name : field_names()) titles << qt(name);
  draw_row(canvas, take_top(area, row_height), titles << "call" << "put",
           {.colour = theme.muted, .align = align_right, .bold = true});

  const Index shown = std::min(problem.count, static_cast<Index>(area.height() / row_height));
  for (Index i = 0; i < shown; ++i) {
    const QRectF row = take_top(area, row_height);
    if (i % 2 == 0) canvas.box(row, theme.window, 4);
    QStringList cells{QString::number(i + 1)};
    for (const double input : problem.option(result.arrays, i)) cells << short_number(input, 5);
    for (const auto prices : {OptionsProblem::calls, OptionsProblem::puts})
      cells << price_text(result.arrays[prices].at(i), problem.option(result.arrays, i)[strike]);
    draw_row(canvas, row, cells, {.align = align_right});
    canvas.tip(row, qt("call " + result.arrays[OptionsProblem::calls].text_at(i) + "\nput " +
                       result.arrays[OptionsProblem::puts].text_at(i)));
  }
}

QString table_caption(const Result& result) {
  return result.problem<OptionsProblem>().count == 1
             ? "The inputs as the device got them, and the prices that it wrote."
             : "The first options, as many as fit, with the prices that the device wrote.";
}

}  // namespace

View option_table_view() { return {"table", "Numbers", table_caption, draw_table, false, {{"n", "18"}}}; }

}  // namespace gx::ui
