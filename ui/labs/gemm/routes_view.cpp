#include <cmath>

#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/labs/gemm/cells.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;

constexpr std::array headings{"Swap the operands", "OP_T on both", "Transpose first"};

/// Over a sample, if C is large.
double largest_difference(const Cells& x, const Cells& y) {
  const gemm::Matrix& c = x.operand();
  double largest = 0;
  for (Index row = 0; row < c.rows; row += divide_up(c.rows, 256)) {
    for (Index column = 0; column < c.columns; column += divide_up(c.columns, 256))
      largest = std::max(largest,
                         std::abs(x.value(c.offset(row, column)) - y.value(y.operand().offset(row, column))));
  }
  return largest;
}

QString outcome(const Result& route, const Result& first, const Theme& theme) {
  const auto& problem = route.problem<GemmProblem>();
  const auto copies = std::ranges::count(
      std::array{problem.copies(problem.a), problem.copies(problem.b), problem.copies(problem.c)}, true);
  QString text = QString("C is %1-major. %2")
                     .arg(gemm::line_name(problem.c.layout),
                          copies == 0 ? "No copies." : QString("Copies: %1.").arg(copies));
  if (&route == &first) return text;
  const double difference =
      largest_difference({route, problem.c, theme}, {first, first.problem<GemmProblem>().c, theme});
  return text + (difference == 0 ? "\nThe same values as above."
                                 : "\nRounding differs by " + short_number(difference, 2) + ".");
}

void draw_time(Canvas& canvas, QRectF area, const Record& record, double fastest, double slowest) {
  if (!record.verdict.passed)
    return canvas.paragraph(area, qt(record.verdict.summary()),
                            {.colour = canvas.theme().bad, .align = align_left});
  const double time = record.timing.kernel.median_ms;
  area = centred(area, {area.width(), 42});
  canvas.tip(area, timing_details(record));
  canvas.text(take_top(area, 22),
              qt(record.time_text()) +
                  (time > fastest ? QString(",  %1× as long").arg(time / fastest, 0, 'f', 2) : ""),
              {.align = align_left, .bold = time == fastest});
  canvas.box(take_left(area, area.width() * time / slowest), kernel_style(canvas.theme(), record).colour, 3);
}

void draw_routes(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  double fastest = HUGE_VAL;
  double slowest = 0;
  for (const Variant& route : result.variants) {
    if (!route.result || !route.result->record.verdict.passed) continue;
    fastest = std::min(fastest, route.result->record.timing.kernel.median_ms);
    slowest = std::max(slowest, route.result->record.timing.kernel.median_ms);
  }
  const double height = area.height() / headings.size();
  for (std::size_t i = 0; i < headings.size(); ++i) {
    QRectF row = take_top(area, height);
    canvas.line(row.topLeft(), row.topRight(), theme.line);
    row = centred(row, {row.width(), std::min(height - 10, 130.0)});
    QRectF top = take_top(row, 24);
    canvas.text(take_left(top, 170), headings.at(i), {.pixels = 15, .align = align_left, .bold = true});
    const auto& [variation, route, refusal] = result.variants.at(i);
    if (!route) {
      canvas.paragraph(row, qt(refusal), {.colour = theme.muted, .align = align_left});
      continue;
    }
    const auto& problem = route->problem<GemmProblem>();
    draw_short_call(canvas, top, problem, problem.call);
    take_top(row, 4);
    const Result& first = result.variants.front().result ? *result.variants.front().result : *route;
    canvas.paragraph(take_left(row, row.width() * 0.36), outcome(*route, first, theme),
                     {.colour = theme.muted, .align = align_left});
    draw_time(canvas, take_right(row, row.width() * 0.48), route->record, fastest, slowest);

    const Cells cells(*route, problem.c, theme);
    const gemm::Matrix start{1, std::min<Index>(problem.c.storage(), 8)};
    Grid memory = cells.grid(start);
    memory.colour = [&](Index, Index offset) {
      return problem.c.covers(offset) ? theme.pale(problem.c.row_at(offset)) : cells.row_colour(offset);
    };
    QRectF strip = centred(row.adjusted(0, 0, -20, 0), {row.width() - 20, 46});
    canvas.text(take_top(strip, 18),
                start.size() < problem.c.storage() ? "The start of C's memory" : "C's memory",
                {.pixels = 11, .colour = theme.muted});
    draw_grid(canvas, strip, memory);
  }
}

QString routes_caption(const Result& result) {
  const auto& problem = result.problem<GemmProblem>();
  const auto by_rows = std::ranges::count(
      std::array{problem.a.factor().layout, problem.b.factor().layout, problem.c.layout}, gemm::Layout::row);
  if (by_rows == 0)
    return "Column-major data needs no route. All three are the same call, and their times differ only by "
           "noise.";
  if (by_rows < 3 && problem.route != gemm::Route::op_t)
    return "The routes are named for row-major data. Here each does just what your mix of layouts needs.";
  return "Three ways through a column-major library, each run and timed with all its copies.";
}

}  // namespace

View routes_view() {
  return {.name = "routes",
          .label = "Routes",
          .caption = routes_caption,
          .draw = draw_routes,
          .example = {{"m", "768"}, {"n", "512"}, {"k", "256"}},
          .extras = {.variants = {with_right_call({{"route", "swap"}}),
                                  with_right_call({{"route", "op-t"}, {"layout_c", ""}, {"ldc", ""}}),
                                  with_right_call({{"route", "transpose-first"}})},
                     .measured = true}};
}

}  // namespace gx::ui
