#include <bit>

#include "compute/core/text.h"
#include "ui/drawing/controls.h"
#include "ui/drawing/grid.h"
#include "ui/inside/moments.h"
#include "ui/inside/scene.h"
#include "ui/inside/variables.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

constexpr double name_width = 52;
constexpr double line_width = 70;

struct Now {
  Scene scene;
  Moments moments;
  Probe probe;
  Index moment = 0;

  [[nodiscard]] int warp() const { return probe.thread / warp_size; }
  /// That which a warp has run last, or 0.
  [[nodiscard]] int line_of(int any_warp) const {
    const auto step = moments.latest_step(any_warp, moment);
    return step ? scene.line_of(scene.replay.steps[*step]) : 0;
  }
  [[nodiscard]] Probe at(Index other) const {
    Probe moved = probe;
    moved.moment = other;
    return moved;
  }
};

/// On the probe's line, or where lanes first part, or else at the first access.
Index first_moment(const Now& now) {
  const Replay& replay = now.scene.replay;
  const std::vector<std::size_t>& steps = now.moments.steps_of(now.warp());
  const auto is_on_line = [&](std::size_t step) {
    return now.scene.line_of(replay.steps[step]) == now.probe.line;
  };
  const auto is_partial = [&](std::size_t step) {
    return replay.steps[step].lanes != replay.steps[steps.front()].lanes;
  };
  auto found = std::ranges::find_if(steps, is_on_line);
  if (const Finding* error = now.scene.error();
      found != steps.end() && error != nullptr && error->kind == Finding::Kind::barrier)
    return *std::ranges::upper_bound(now.moments.starts(), now.moments.of_step(*found)) -
           1;  // where every warp has stopped
  if (found == steps.end()) found = std::ranges::find_if(steps, is_partial);
  if (found != steps.end()) return now.moments.of_step(*found);
  return replay.accesses.empty() ? 0 : now.moments.of_step(replay.accesses.front().step);
}

void draw_controls(Canvas& canvas, QRectF row, const Now& now) {
  const auto go = [&](Index to) {
    return to >= 0 && to < now.moments.count() && to != now.moment ? std::optional<Action>(now.at(to))
                                                                   : std::nullopt;
  };
  // A barrier is the last step before a start.
  const std::vector<Index>& starts = now.moments.starts();
  const Index before = std::max<Index>(0, *(std::ranges::upper_bound(starts, now.moment) - 1) - 1);
  const auto after = std::ranges::upper_bound(starts, now.moment + 1);
  draw_step_button(canvas, row, "‹ barrier", "Back to the previous barrier, or the start", go(before));
  draw_step_button(canvas, row, "‹ line", "One step back", go(now.moment - 1));
  draw_step_button(canvas, row, "line ›", "One step on", go(now.moment + 1));
  draw_step_button(canvas, row, "barrier ›", "On to the next barrier, or the end",
                   go(after == starts.end() ? -1 : *after - 1));
}

void draw_lanes(Canvas& canvas, QRectF area, const Now& now) {
  const Theme& theme = canvas.theme();
  const Scene scene = now.scene;
  const int warps = scene.warps();
  const double height = std::min(24.0, (area.height() - 16) / warps);
  const QRectF lanes(area.left() + name_width, area.top() + 16, area.width() - name_width - line_width,
                     height * warps);
  const TextStyle small{.pixels = 11, .colour = theme.muted, .align = align_left};
  for (int lane = 0; lane < warp_size; lane += 8)
    canvas.text({lanes.left() + lanes.width() * lane / warp_size, area.top(), 60, 15},
                qformat("lane {}", lane), small);

  std::vector<Replay::Lanes> active(warps);
  for (int warp = 0; warp < warps; ++warp) {
    const auto step = now.moments.step_at(warp, now.moment);
    if (step) active[warp] = scene.replay.steps[*step].lanes;
    if (height < 12 && warp % 4 != 0) continue;
    const std::vector<std::size_t>& steps = now.moments.steps_of(warp);
    const auto latest = now.moments.latest_step(warp, now.moment);
    const bool has_ended = steps.empty() || now.moments.of_step(steps.back()) < now.moment;
    const double y = lanes.top() + height * (warp + 0.5) - 8;
    canvas.text({area.left(), y, name_width, 16}, qformat("warp {}", warp), small);
    canvas.text({lanes.right() + 6, y, line_width - 6, 16},
                step                   ? qformat("line {}", scene.line_of(scene.replay.steps[*step]))
                : has_ended || !latest ? "ended"
                                       : qformat("waits at {}", scene.line_of(scene.replay.steps[*latest])),
                {.pixels = 11, .colour = step ? theme.text : theme.muted, .align = align_left});
  }
  const auto thread_at = [](Index warp, Index lane) { return static_cast<int>(warp * warp_size + lane); };
  draw_grid(canvas, lanes,
            {.rows = warps,
             .columns = warp_size,
             .colour =
                 [&](Index warp, Index lane) {
                   if (thread_at(warp, lane) >= scene.threads()) return QColor();
                   if (!has_lane(active[warp], lane)) return theme.tint(theme.muted, 0.18);
                   // Only those on the line above are at full strength.
                   return now.line_of(static_cast<int>(warp)) == now.line_of(now.warp()) ? theme.series(0)
                                                                                         : theme.pale(0);
                 },
             .tip =
                 [=](Index warp, Index lane) {
                   return qformat("Lane {} of warp {} is {}, and is {}", lane, warp,
                                  scene.thread_name(thread_at(warp, lane)),
                                  has_lane(active[warp], lane) ? "at work" : "idle");
                 }});
  canvas.on_click(lanes, [=, probe = now.at(now.moment)](QPointF point) mutable -> std::optional<Action> {
    const auto [warp, lane] = cell_at(lanes, warps, warp_size, point);
    probe.thread = std::min(thread_at(warp, lane), scene.threads() - 1);
    return probe;
  });
  canvas.outline(cells_in(lanes, warps, warp_size, {{now.warp(), 1}, {now.probe.thread % warp_size, 1}}),
                 theme.text, 2.5);
}

/// A row for each warp, as dark as its lanes are busy.
void draw_history(Canvas& canvas, QRectF area, const Now& now) {
  const Theme& theme = canvas.theme();
  const Index count = now.moments.count();
  const Index barriers = std::ssize(now.moments.starts()) - 2;
  canvas.text(
      take_bottom(area, 17),
      qformat("Step {} of {}{}. Time runs right, and faint means idle{}.", format_count(now.moment + 1),
              format_count(count), now.scene.replay.is_cut_short ? " that were recorded" : "",
              barriers > 0 ? ". A line is a barrier" : ""),
      {.pixels = 11, .colour = theme.muted, .align = align_left});
  draw_grid(canvas, area,
            {now.scene.warps(), count, [&](Index warp, Index moment) {
               const auto step = now.moments.step_at(static_cast<int>(warp), moment);
               return step ? theme.tint(
                                 theme.series(0),
                                 0.15 + 0.65 * std::popcount(now.scene.replay.steps[*step].lanes) / warp_size)
                           : theme.tint(theme.muted, 0.1);
             }});
  const auto x_of = [&](double moment) {
    return area.left() + area.width() * moment / static_cast<double>(count);
  };
  for (Index i = 1; i <= barriers && barriers < area.width() / 3; ++i)
    canvas.line({x_of(now.moments.starts()[i]), area.top() - 3},
                {x_of(now.moments.starts()[i]), area.bottom() + 1}, theme.text, 1.5);
  canvas.outline(cells_in(area, 1, count, {{0, 1}, {now.moment, 1}}), theme.series(1), 2.5);
  canvas.tip(area, "Time runs to the right. Click to go to a step.");
  canvas.on_click(area, [=, probe = now.probe](QPointF point) mutable -> std::optional<Action> {
    probe.moment = cell_at(area, 1, count, point).second;
    return probe;
  });
}

void draw_blocks(Canvas& canvas, QRectF area, const Scene& scene) {
  const Theme& theme = canvas.theme();
  const Index blocks = scene.blocks();
  canvas.text(take_top(area, 18),
              qformat("{} of {}", counted(blocks, "block"), counted(scene.threads(), "thread")),
              {.pixels = 12, .align = align_left, .bold = true});
  const Index across = scene.launch.grid[0];
  const Index columns =
      across < blocks ? across : std::min<Index>(blocks, std::max<Index>(16, 2 * std::sqrt(blocks)));
  if (columns <= 0) return;
  const Index rows = divide_up(blocks, columns);
  QRectF grid = fit_grid(area, rows, columns, 16);
  grid.moveTopLeft(area.topLeft());
  const Focus focus = scene.replay.focus;
  draw_grid(
      canvas, grid,
      {.rows = rows,
       .columns = columns,
       .colour = [&](Index row,
                     Index column) { return row * columns + column < blocks ? theme.pale(0) : QColor(); },
       .tip =
           [=](Index row, Index column) {
             return qformat(
                 "Block {}. Click to look inside it.",
                 coordinates_text(std::min(row * columns + column, blocks - 1), scene.launch.grid));
           }});
  canvas.outline(cells_in(grid, rows, columns, {{focus.block / columns, 1}, {focus.block % columns, 1}}),
                 theme.text, 2);
  canvas.on_click(grid, [=](QPointF point) -> std::optional<Action> {
    const auto [row, column] = cell_at(grid, rows, columns, point);
    return Focus{focus.launch, std::min(row * columns + column, blocks - 1)};
  });
}

void draw_variables(Canvas& canvas, QRectF area, const Now& now) {
  const Theme& theme = canvas.theme();
  const Replay& replay = now.scene.replay;
  const auto step = now.moments.latest_step(now.warp(), now.moment);
  const bool works = now.moments.step_at(now.warp(), now.moment) && step &&
                     has_lane(replay.steps[*step].lanes, now.probe.thread % warp_size);
  canvas.text(take_top(area, 20),
              "In " + now.scene.thread_name(now.probe.thread) + (works ? "" : ", which is idle"),
              {.pixels = 12, .align = align_left, .bold = true});
  if (!step) return;
  constexpr double height = 16;
  const std::vector<VariableValue> values = variables_after(now.scene.simulation, now.probe.thread, *step);
  // The parameters come first, and are the first to give way.
  const auto room = static_cast<std::size_t>(std::max(0.0, area.height() / height));
  for (const VariableValue& value : std::span(values).last(std::min(room, values.size()))) {
    const QRectF row = take_top(area, height);
    const QString text = qt(value.name + " = " + value.text);
    if (value.is_fresh && works) canvas.box(row, theme.pale(1), 3);
    canvas.text(row.adjusted(3, 0, 0, 0), text, {.pixels = 12, .align = align_left, .code = true});
    canvas.tip(row, text);
  }
}

void draw_source(Canvas& canvas, QRectF area, const Now& now) {
  const auto step = now.moments.latest_step(now.warp(), now.moment);
  if (!step) return;
  const Place& place = now.scene.replay.places[now.scene.replay.steps[*step].place];
  canvas.box(area, canvas.theme().pale(1), 4);
  canvas.text(area.adjusted(8, 0, -4, 0), qformat("{}  {}", place.line, now.scene.source_of(place)),
              {.pixels = 12, .align = align_left, .code = true});
  canvas.tip(area, qformat("Warp {} has just run line {}", now.warp(), place.line));
}

void draw_threads(Canvas& canvas, QRectF area, const Scene& scene) {
  Now now{scene, Moments(scene.replay), scene.probe(canvas)};
  now.moment =
      std::clamp<Index>(now.probe.moment ? *now.probe.moment : first_moment(now), 0, now.moments.count() - 1);
  draw_error(canvas, area, scene);
  QRectF focus = take_top(area, 26);
  draw_focus(canvas, focus, scene);
  draw_source(canvas, take_top(area, 32).adjusted(0, 6, 0, -4), now);
  QRectF side = take_right(area, std::min(230.0, area.width() * 0.29)).adjusted(10, 2, 0, 0);
  draw_blocks(canvas,
              take_top(side, std::min(side.height() / 3,
                                      scene.blocks() > 16 || scene.launch.grid[1] > 1 ? 90.0 : 42.0))
                  .adjusted(0, 0, 0, -6),
              scene);
  draw_variables(canvas, side, now);
  const double lanes_height = std::min(16 + 24.0 * scene.warps(), area.height() * 0.55);
  draw_lanes(canvas, take_top(area, lanes_height), now);
  if (canvas.viewpoint().on_screen)
    draw_controls(canvas, take_top(area, 34).adjusted(name_width, 8, 0, 0), now);
  area.setHeight(std::min(area.height(), 36 + 14.0 * scene.warps()));
  draw_history(canvas, area.adjusted(name_width, 10, -line_width, 0), now);
}

QString caption_of(const Scene& scene) {
  return qformat(
      "In {}, a warp's 32 lanes take each line together, and the grey ones are idle. Between barriers a GPU "
      "may "
      "run the warps in any order.",
      qt(scene.launch.kernel).left(50));
}

}  // namespace

View threads_view() { return inside_view("threads", "Threads", caption_of, draw_threads); }

}  // namespace gx::ui
