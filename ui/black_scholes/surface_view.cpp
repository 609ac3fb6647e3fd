#include <cmath>

#include "compute/black_scholes/surface_problem.h"
#include "ui/black_scholes/views.h"
#include "ui/drawing/grid.h"
#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

using namespace black_scholes;

double step_of(const SurfaceProblem& problem, const Axis& axis) {
  return (axis.range.max - axis.range.min) / (problem.resolution - 1);
}

/// A cell is centred on its option, so the axis runs half a step past each end.
PlotAxis plot_axis(const SurfaceProblem& problem, const Axis& axis, Span cells) {
  const ParameterSpec& spec = field_parameters()[axis.field];
  const auto edge = [&](Index cell) {
    return axis.range.min + (static_cast<double>(cell) - 0.5) * step_of(problem, axis);
  };
  return {.label = qt(spec.label + " (" + spec.unit.substr(0, spec.unit.find(',')) + ")"),
          .range = {edge(cells.first), edge(cells.end())},
          .grid = false};
}

QString describe_cell(const Result& result, Index row, Index column) {
  const auto& problem = result.problem<SurfaceProblem>();
  const Option option = problem.option_at(row, column);
  const auto input = [&](const Axis& axis) {
    return qt(field_names()[axis.field]) + " " + short_number(option.at(axis.field), 4);
  };
  const double price = result.arrays[SurfaceProblem::surface].at(row * problem.resolution + column);
  return QString("%1 %2 at %3, %4")
      .arg(problem.wants_put ? "Put" : "Call", short_number(price, 6), input(problem.x), input(problem.y));
}

/// Rings the cell nearest to the sliders' values, and reads it off.
void draw_marker(const Canvas& canvas, const PlotFrame& frame, const Result& result) {
  const auto& problem = result.problem<SurfaceProblem>();
  const auto cell_of = [&](const Axis& axis) {
    return std::round((problem.base.at(axis.field) - axis.range.min) / step_of(problem, axis));
  };
  const double column = cell_of(problem.x);
  const double row = cell_of(problem.y);
  const QPointF point = frame.pixel(problem.x.range.min + column * step_of(problem, problem.x),
                                    problem.y.range.min + row * step_of(problem, problem.y));
  if (!frame.area.contains(point)) return;

  canvas.line({frame.area.left(), point.y()}, {frame.area.right(), point.y()}, QColor(255, 255, 255, 150), 1,
              Qt::DashLine);
  canvas.line({point.x(), frame.area.top()}, {point.x(), frame.area.bottom()}, QColor(255, 255, 255, 150), 1,
              Qt::DashLine);
  canvas.box(centred({point, point}, {10, 10}), Qt::white, 5, Qt::black);
  const Option cell = problem.option_at(static_cast<Index>(row), static_cast<Index>(column));
  const auto on_cell = [&](const Axis& axis) {
    return std::abs(cell.at(axis.field) - problem.base.at(axis.field)) < 1e-6 * step_of(problem, axis);
  };
  const QString text = (on_cell(problem.x) && on_cell(problem.y) ? "" : "Nearest cell: ") +
                       describe_cell(result, static_cast<Index>(row), static_cast<Index>(column));
  QRectF tag(point + QPointF(10, -34), QSizeF(Canvas::text_width(text) + 18, 24));
  if (tag.right() > frame.area.right()) tag.moveRight(point.x() - 10);
  if (tag.top() < frame.area.top()) tag.moveTop(point.y() + 10);
  canvas.box(tag, canvas.theme().surface, 5);
  canvas.text(tag, text);
}

void draw_surface(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<SurfaceProblem>();
  const Array& prices = result.arrays[SurfaceProblem::surface];
  const Index size = problem.resolution;
  Extent extent = result.envelopes[SurfaceProblem::surface].extent(0, prices.size());
  if (extent.empty()) extent = {0, 1};

  const QRectF side = take_right(area, 72);
  const auto [rows, columns] = canvas.visible(0, size, size);
  const PlotFrame frame = draw_plot(canvas, area,
                                    {.x = plot_axis(problem, problem.x, columns),
                                     .y = plot_axis(problem, problem.y, {size - rows.end(), rows.count})});
  const double span = std::max(extent.high - extent.low, 1e-300);
  draw_grid(canvas, frame.area,
            {.rows = size,
             .columns = size,
             .colour =
                 [=](Index row, Index column) {
                   return sequential_colour((prices.at(row * size + column) - extent.low) / span);
                 },
             .label = [=](Index row, Index column) { return short_number(prices.at(row * size + column)); },
             .tip = [&result](Index row, Index column) { return describe_cell(result, row, column); },
             .zoom_part = 0,
             .upwards = true});
  if (rows.count > 32) draw_marker(canvas, frame, result);
  draw_colour_bar(canvas, {side.left() - 8, frame.area.top(), side.width() + 8, frame.area.height()},
                  extent.low, extent.high,
                  problem.wants_put ? "Put price (currency)" : "Call price (currency)", sequential_colour);
}

QString surface_caption(const Result& result) {
  const auto& problem = result.problem<SurfaceProblem>();
  if (problem.x.field == spot && problem.y.field == years)
    return "At expiry the price is the payoff, with its corner at the strike. More time smooths the corner "
           "out.";
  return "Each cell is one option, priced on the device. The other four inputs stay at their given values.";
}

}  // namespace

View surface_view() { return {"surface", "Surface", surface_caption, draw_surface}; }

}  // namespace gx::ui
