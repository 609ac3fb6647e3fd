// A trace as a network: a row for what the device held after each step, and lines for what fed what.
#include <cmath>
#include <set>

#include "compute/core/text.h"
#include "compute/labs/primitives/problem.h"
#include "ui/drawing/grid.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using Places = std::set<Index>;

/// Row 0 is the input, and row r the state after step r. Where not all fit, the input stays and the rest
/// scroll.
struct Layout {
  QRectF area;
  Index columns = 0;
  int first_row = 1;
  int last_row = 0;
  double cell_height = 0;
  double pitch = 0;

  [[nodiscard]] bool shows(int row) const { return row == 0 || (row >= first_row && row <= last_row); }
  [[nodiscard]] QRectF row_area(int row) const {
    return {area.left(), area.top() + (row == 0 ? 0 : row - first_row + 1) * pitch, area.width(),
            cell_height};
  }
  [[nodiscard]] double x_of(Index column) const {
    return area.left() + (static_cast<double>(column) + 0.5) * area.width() / static_cast<double>(columns);
  }
};

Layout lay_out(QRectF area, Index columns, int steps, std::optional<int> frame) {
  constexpr double tightest_pitch = 32;
  const int shown =
      frame ? std::clamp(static_cast<int>(area.height() / tightest_pitch) - 1, 1, steps) : steps;
  const int last_row = std::clamp(frame.value_or(steps), shown, steps);
  const double cell_height = std::min(40.0, area.height() / (shown + 1) * 0.56);
  const double pitch = std::min(110.0, (area.height() - cell_height) / shown);
  area =
      centred(area, {std::min(area.width(), 84 * static_cast<double>(columns)), pitch * shown + cell_height});
  return {area, columns, last_row - shown + 1, last_row, cell_height, pitch};
}

/// For each row, the places that fed the cell under the pointer.
std::vector<Places> feeders(const Trace& trace, const Layout& layout, std::optional<QPointF> pointer,
                            int frame) {
  std::vector<Places> lit(trace.size() + 1);
  for (int row = frame; row >= 0; --row) {
    const QRectF area = layout.row_area(row);
    if (pointer && layout.shows(row) && area.contains(*pointer))
      lit[row].insert(Span{0, layout.columns}.at((pointer->x() - area.left()) / area.width()));
    if (row == 0) break;
    for (const auto [from, to] : trace[row - 1].links) {
      if (!lit[row].contains(to)) continue;
      if (from >= 0) lit[row - 1].insert(from);
      if (from == TraceStep::from_input) lit[0].insert(to);
    }
  }
  return lit;
}

/// Each comparison is a rung between two wires, on the first level where it touches no other.
void draw_comparisons(const Canvas& canvas, const Layout& layout, const QRectF& gap, const TraceStep& step,
                      bool reached) {
  std::vector<Index> level_ends;
  std::vector<std::size_t> levels;
  for (const auto [low, high] : step.comparisons) {
    const auto free = std::ranges::find_if(level_ends, [low = low](Index end) { return end < low; });
    levels.push_back(free - level_ends.begin());
    (free == level_ends.end() ? level_ends.emplace_back() : *free) = high;
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto [low, high] = step.comparisons[i];
    const bool exchanged = reached && step.links[low].from == high;
    const QColor colour =
        exchanged ? canvas.theme().series(0) : canvas.theme().tint(canvas.theme().muted, reached ? 0.7 : 0.3);
    const double y = gap.top() + gap.height() * static_cast<double>(levels[i] + 1) /
                                     static_cast<double>(level_ends.size() + 1);
    canvas.line({layout.x_of(low), y}, {layout.x_of(high), y}, colour, exchanged ? 2 : 1,
                exchanged ? Qt::SolidLine : Qt::DashLine);
    for (const Index end : {low, high}) canvas.box(centred({layout.x_of(end), y, 0, 0}, {5, 5}), colour, 2.5);
  }
}

void draw_links(const Canvas& canvas, const Layout& layout, const QRectF& gap, const TraceStep& step,
                const Places& lit, bool reached) {
  const Theme& theme = canvas.theme();
  const bool is_sort = !step.comparisons.empty();
  for (const auto [from, to] : step.links) {
    if (from < 0) continue;
    const Index source = is_sort ? to : from;
    const QColor colour = source == to || !reached ? theme.line : theme.series(0);
    canvas.line({layout.x_of(source), gap.top()}, {layout.x_of(to), gap.bottom()}, colour, 1.3);
  }
  draw_comparisons(canvas, layout, gap, step, reached);
  for (const auto [from, to] : step.links) {
    if (from >= 0 && lit.contains(to))
      canvas.line({layout.x_of(from), gap.top()}, {layout.x_of(to), gap.bottom()}, theme.series(2), 3);
  }
}

void draw_row(Canvas& canvas, const Layout& layout, const Result& result, int row, int frame,
              const Places& lit) {
  const Theme& theme = canvas.theme();
  const Array& state = row == 0 ? result.arrays.front() : result.trace[row - 1].state;
  std::vector<bool> in_use(layout.columns, row == 0);
  for (const auto& link : row == 0 ? std::vector<TraceStep::Link>() : result.trace[row - 1].links)
    in_use[link.to] = true;
  const bool reached = row <= frame;
  QColor colour = theme.tint(theme.muted, reached ? 0.16 : 0.06);
  if (row == 0) colour = theme.tint(theme.series(0), 0.3);
  if (row == frame && row > 0) colour = theme.series(1);

  const QRectF area = layout.row_area(row);
  draw_grid(
      canvas, area,
      {.rows = 1,
       .columns = layout.columns,
       .colour = [&](Index,
                     Index i) { return in_use[i] ? (lit.contains(i) ? theme.series(2) : colour) : QColor(); },
       .label =
           [&](Index, Index i) {
             return reached && in_use[i] ? short_number(state.at(i), is_float(state.type()) ? 2 : 4)
                                         : QString();
           },
       .tip =
           [=](Index, Index i) {
             return reached && in_use[i] ? qformat("[{}] = {}", i, state.text_at(i)) : QString();
           }});
  canvas.text({area.left() - 124, area.top(), 114, area.height()},
              row == 0 ? "input" : qt(result.trace[row - 1].label),
              {.pixels = 12,
               .colour = row == frame ? theme.text : theme.muted,
               .align = align_right,
               .bold = row == frame});
}

/// Work is all the operations, and depth the steps that have any: the time on a machine with threads to
/// spare.
QString count_text(const Result& result, int frame) {
  const auto count = [&](int steps) {
    std::pair<Index, Index> sums;
    for (const TraceStep& step : std::span(result.trace).first(steps))
      sums = {sums.first + step.operations, sums.second + (step.operations > 0 ? 1 : 0)};
    return sums;
  };
  const int steps = static_cast<int>(result.trace.size());
  const auto [work, depth] = count(frame);
  const auto [all_work, all_depth] = count(steps);
  const QString unit = result.record.experiment == "sort" ? "comparisons" : "operations";
  if (frame == steps) return qformat("Work: {} {}    Depth: {}", work, unit, depth);
  return qformat("Step {} of {}    Work: {} of {} {}    Depth: {} of {}", frame, steps, work, all_work, unit,
                 depth, all_depth);
}

/// Opening this view picks a kernel that records its steps, which may not be the one that the user had.
QString kernel_text(const Result& result) {
  std::vector<std::string> tracing;
  for (const KernelInfo& kernel : result.ladder) {
    if (kernel.traces) tracing.push_back(kernel.name);
  }
  const KernelInfo& kernel = result.record.kernel;
  if (!kernel.traces)
    return qformat("{} does not record its steps. Choose the kernel {}.", kernel.name, listed(tracing));
  if (tracing.size() == 1)
    return qformat("Kernel: {}. No other records its steps, so this view switches to it.", kernel.name);
  return qformat("Kernel: {}. Only {} record their steps, so this view switches to one of them.", kernel.name,
                 listed(tracing, "and"));
}

void draw_steps(Canvas& canvas, QRectF area, const Result& result) {
  const Trace& trace = result.trace;
  if (!result.record.kernel.traces) return canvas.notice(area, kernel_text(result));
  canvas.text(take_top(area, 24).adjusted(0, 0, 0, -6), kernel_text(result), {.align = align_left});
  if (trace.empty())
    return canvas.notice(area, QString("Steps are drawn for 2 to %1 values.").arg(largest_trace));
  const int steps = static_cast<int>(trace.size());
  const int frame = std::min(steps, canvas.viewpoint().frame.value_or(steps));
  canvas.text(take_bottom(area, 22).adjusted(0, 6, 0, 0), count_text(result, frame), {.bold = true});
  const Layout layout =
      lay_out(area.adjusted(110, 0, 0, 0), result.arrays.front().size(), steps, canvas.viewpoint().frame);
  const std::vector<Places> lit = feeders(trace, layout, canvas.viewpoint().pointer, frame);

  draw_row(canvas, layout, result, 0, frame, lit[0]);
  for (int row = layout.first_row; row <= layout.last_row; ++row) {
    const QRectF gap(layout.area.left(), layout.row_area(row).top() - layout.pitch + layout.cell_height,
                     layout.area.width(), layout.pitch - layout.cell_height);
    if (layout.shows(row - 1)) {
      draw_links(canvas, layout, gap, trace[row - 1], lit[row], row <= frame);
    } else {
      canvas.text(gap, QString("⋯ %1 steps ⋯").arg(row), {.pixels = 11, .colour = canvas.theme().muted});
    }
    draw_row(canvas, layout, result, row, frame, lit[row]);
  }
}

QString steps_caption(const Result& result) {
  if (result.trace.empty()) return "A small run can be followed step by step.";
  if (result.record.experiment == "sort")
    return "Each row is what the device held after a pass. A solid rung exchanged its two keys; a dashed one "
           "left them.";
  const bool positions =
      result.problem<primitives::CombineProblem>().operation == primitives::Operation::argmax;
  return positions ? "Each row is what the device held after a step: the position of the winner so far."
                   : "Each row is what the device held after a step. Where two lines meet, their values were "
                     "combined.";
}

}  // namespace

View steps_view() {
  return {.name = "steps",
          .label = "Steps",
          .caption = steps_caption,
          .draw = draw_steps,
          .needs_trace = true,
          .frames = [](const Result& result) { return static_cast<int>(result.trace.size()); },
          .follows_pointer = true};
}

}  // namespace gx::ui
