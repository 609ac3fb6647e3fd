#include "ui/drawing/contours.h"
#include "ui/drawing/grid.h"
#include "ui/drawing/plot.h"
#include "ui/labs/options/surface.h"

namespace gx::ui {
namespace {

using namespace options;

/// With fewer cells in view, their numbers take the place of contours.
constexpr Index fewest_for_contours = 16;
constexpr std::array<std::size_t, 2> section_colours{5, 4};

/// A cell is centred on its option, so the axis runs half a step past each end.
PlotAxis plot_axis(const Surface& surface, const Axis& axis, Span cells) {
  const auto edge = [&](Index cell) { return surface.input_at(axis, static_cast<double>(cell) - 0.5); };
  return {.label = Surface::label_of(axis), .range = {edge(cells.first), edge(cells.end())}, .grid = false};
}

QPointF pixel_of(const Surface& surface, const PlotFrame& frame, Cell cell) {
  return frame.pixel(surface.input_at(surface.problem().x, static_cast<double>(cell.column)),
                     surface.input_at(surface.problem().y, static_cast<double>(cell.row)));
}

void draw_levels(const Canvas& canvas, const PlotFrame& frame, const Surface& surface, VisibleCells cells) {
  const std::vector<Index> rows = spread_over(cells.rows, 101);
  const std::vector<Index> columns = spread_over(cells.columns, 101);
  std::vector<Sample> samples;
  Extent extent;
  for (const Index row : rows) {
    for (const Index column : columns) {
      const double value = std::clamp(surface.at({row, column}), surface.scale().min, surface.scale().max);
      samples.push_back({pixel_of(surface, frame, {row, column}), value});
      extent.include({value, value});
    }
  }
  std::vector<QRectF> labels;
  for (const double level :
       extent.empty() ? std::vector<double>() : round_ticks(extent.low, extent.high, 9)) {
    // At the very ends, a contour would only trace the rounding of a flat region.
    if (std::min(level - extent.low, extent.high - level) <= 0.01 * (extent.high - extent.low)) continue;
    draw_contour(canvas, frame.area, samples, columns.size(), level,
                 sequential_colour(surface.share_of(level)), labels);
  }
}

/// The values along one arm of the crosshair.
void draw_section(Canvas& canvas, QRectF area, const Surface& surface, Cell cross, bool along_x) {
  const SurfaceProblem& problem = surface.problem();
  const Axis& axis = along_x ? problem.x : problem.y;
  const Axis& fixed = along_x ? problem.y : problem.x;
  const Index at = along_x ? cross.column : cross.row;
  const double held = surface.input_at(fixed, static_cast<double>(along_x ? cross.row : cross.column));
  const QColor colour = canvas.theme().series(section_colours.at(along_x ? 0 : 1));
  Series curve{.name = qt("at " + field_names()[fixed.field] + " ") + short_number(held, 4),
               .colour = colour};
  Series payoff{.name = "payoff at expiry", .colour = canvas.theme().muted, .line = Qt::DashLine};
  Extent heights;
  const auto add = [&](Series& series, Index step, double value) {
    series.points.emplace_back(surface.input_at(axis, static_cast<double>(step)),
                               std::isfinite(value) ? value : NAN);
    if (std::isfinite(value)) heights.include({value, value});
  };
  for (const Index step : spread_over({0, problem.resolution}, 301)) {
    const Cell cell = along_x ? Cell{cross.row, step} : Cell{step, cross.column};
    add(curve, step, surface.at(cell));
    const Option option = problem.option_at(cell.row, cell.column);
    const double gain = (option[spot] - option[strike]) * (problem.quantity == call_price ? 1 : -1);
    if (problem.quantity < price_count) add(payoff, step, std::max(0.0, gain));
  }
  if (heights.empty()) heights = {0, 0};
  const double pad =
      heights.high > heights.low ? 0.06 * (heights.high - heights.low) : std::max(1.0, std::abs(heights.low));
  Plot plot{.x = {.label = Surface::label_of(axis), .range = axis.range},
            .y = {.range = {heights.low - pad, heights.high + pad},
                  .format = [](double value) { return short_number(value); },
                  .margin = 50},
            .series = {curve}};
  if (!payoff.points.empty()) plot.series.push_back(payoff);
  draw_legend(canvas, area, plot.series);
  const PlotFrame frame = draw_plot(canvas, area.adjusted(0, -6, 14, 0), plot);
  const QPointF point = frame.pixel(surface.input_at(axis, static_cast<double>(at)), surface.at(cross));
  if (frame.area.adjusted(-1, -1, 1, 1).contains(point))
    canvas.box(centred({point, point}, {9, 9}), colour, 4.5, canvas.theme().text);
}

void draw_crosshair(const Canvas& canvas, const QRectF& area, QPointF point) {
  if (!area.contains(point)) return;
  const std::array arms{QLineF(area.left(), point.y(), area.right(), point.y()),
                        QLineF(point.x(), area.top(), point.x(), area.bottom())};
  for (std::size_t i = 0; i < arms.size(); ++i)
    canvas.line(arms.at(i).p1(), arms.at(i).p2(), canvas.theme().series(section_colours.at(i)), 1.6);
  canvas.box(centred({point, point}, {9, 9}), Qt::white, 4.5, Qt::black);
}

void draw_map(Canvas& canvas, QRectF area, const Result& result) {
  const Surface surface(result);
  const Index size = surface.problem().resolution;
  QRectF sections = take_right(area, area.width() * 0.37).adjusted(10, 0, 0, 0);
  const QRectF readout = take_top(area, 20);
  const QRectF side = take_right(area, 66);
  const VisibleCells from_top = canvas.visible(0, size, size);
  const VisibleCells cells{{size - from_top.rows.end(), from_top.rows.count}, from_top.columns};
  const PlotFrame frame = draw_plot(canvas, area,
                                    {.x = plot_axis(surface, surface.problem().x, cells.columns),
                                     .y = plot_axis(surface, surface.problem().y, cells.rows)});
  draw_grid(
      canvas, frame.area,
      {.rows = size,
       .columns = size,
       .colour = [&](Index row,
                     Index column) { return sequential_colour(surface.share_of(surface.at({row, column}))); },
       .label =
           [&](Index row, Index column) {
             return short_number(std::abs(surface.at({row, column})) <
                                         1e-4 * (surface.scale().max - surface.scale().min)
                                     ? 0
                                     : surface.at({row, column}));
           },
       .tip = [surface](Index row, Index column) { return surface.describe({row, column}); },
       .zoom_part = 0,
       .upwards = true});
  draw_colour_bar(canvas, {side.left() - 14, frame.area.top(), side.width() + 14, frame.area.height()},
                  surface.scale().min, surface.scale().max, surface.value_label(), sequential_colour);

  const auto cell_under = [map = frame.area, cells](QPointF point) {
    return Cell{cells.rows.at((map.bottom() - point.y()) / map.height()),
                cells.columns.at((point.x() - map.left()) / map.width())};
  };
  const auto pointer = canvas.viewpoint().pointer;
  const Cell cross = pointer && frame.area.contains(*pointer)
                         ? cell_under(*pointer)
                         : surface.marked().value_or(Cell{size / 2, size / 2});
  if (cells.rows.count >= fewest_for_contours) {
    draw_levels(canvas, frame, surface, cells);
    draw_crosshair(canvas, frame.area, pixel_of(surface, frame, cross));
  } else if (const QPointF point = pixel_of(surface, frame, cross); frame.area.contains(point)) {
    const QSizeF cell(frame.area.width() / static_cast<double>(cells.columns.count),
                      frame.area.height() / static_cast<double>(cells.rows.count));
    canvas.outline(centred({point, point}, cell), canvas.theme().series(5));
  }
  canvas.on_click(frame.area, [=](QPointF point) { return surface.mark(cell_under(point)); });
  canvas.text(readout, surface.describe(cross), {.pixels = 14, .align = align_left, .bold = true});
  draw_section(canvas, take_top(sections, sections.height() / 2), surface, cross, true);
  draw_section(canvas, sections, surface, cross, false);
}

}  // namespace

View map_view() {
  return {
      .name = "map", .label = "Map", .caption = surface_caption, .draw = draw_map, .follows_pointer = true};
}

}  // namespace gx::ui
