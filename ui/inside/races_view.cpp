#include "compute/core/text.h"
#include "ui/drawing/controls.h"
#include "ui/inside/moments.h"
#include "ui/inside/scene.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

/// One of a race's two accesses.
struct Side {
  Culprit who;
  MemoryUse use;
  Place place;
  /// Its steps that touch the cell in that way, if its block is on view.
  std::vector<std::size_t> steps;
  Index moment = 0;
};

std::vector<const Finding*> races_in(const Simulation& simulation) {
  std::vector<const Finding*> races;
  for (const Finding& finding : simulation.findings) {
    if (finding.race && finding.culprit && finding.other &&
        std::cmp_less(static_cast<std::uint64_t>(finding.culprit->focus.launch), simulation.launches.size()))
      races.push_back(&finding);
  }
  return races;
}

Side side_of(const Scene& scene, const Race& race, const Culprit& who, MemoryUse use, const Place& place) {
  Side side{who, use, place, {}, place.line};
  const int lane = who.thread & (warp_size - 1);
  for (const Replay::Access& access : scene.replay.accesses) {
    const Replay::Step& step = scene.step_of(access);
    const std::uint64_t start = scene.replay.memories[access.memory].address + access.offsets.at(lane);
    if (who.focus == scene.replay.focus && access.use == use && step.warp == who.thread / warp_size &&
        has_lane(access.lanes, lane) && race.address - start < access.bytes &&
        scene.replay.places[step.place] == place)
      side.steps.push_back(access.step);
  }
  return side;
}

/// The barriers that the block passed before and after the two accesses, in the order in which the source
/// means them.
struct Story {
  std::array<Side, 2> sides;
  QString start = "start";
  QString end = "end";
};

QString barrier_before(const Scene& scene, const Moments& moments, int warp, Index start) {
  const auto step = moments.latest_step(warp, start - 1);
  return step ? qformat("barrier, line {}", scene.line_of(scene.replay.steps[*step])) : "barrier";
}

Story story_of(const Scene& scene, const Finding& finding, const Race& race) {
  Story story{{side_of(scene, race, race.earlier, race.earlier_use, finding.other.value_or(Place())),
               side_of(scene, race, finding.culprit.value_or(Culprit()), race.later_use, finding.place)}};
  auto& [first, second] = story.sides;
  const Moments moments(scene.replay);
  const auto barriers_at = [&](std::size_t step) { return scene.replay.steps[step].barriers; };
  const auto met = std::ranges::find_first_of(first.steps, second.steps, {}, barriers_at, barriers_at);
  if (met != first.steps.end()) {
    first.moment = moments.of_step(*met);
    second.moment = moments.of_step(*std::ranges::find(second.steps, barriers_at(*met), barriers_at));
    const auto next = std::ranges::upper_bound(moments.starts(), first.moment);
    const int warp = scene.replay.steps[*met].warp;
    if (*(next - 1) > 0) story.start = barrier_before(scene, moments, warp, *(next - 1));
    if (*next < moments.count()) story.end = barrier_before(scene, moments, warp, *next);
  } else if (first.who.focus == second.who.focus) {
    story.start = story.end = "…";
  }
  if (second.moment < first.moment) std::swap(first, second);
  return story;
}

void draw_side(Canvas& canvas, const QRectF& lane, const QRectF& box, const Scene& scene, const Side& side,
               const QString& cell) {
  const Theme& theme = canvas.theme();
  constexpr std::array verbs{"reads", "writes", "uses an atomic on"};
  const double y = box.center().y();
  const QString who = qt(
      thread_text(scene.simulation.launches[side.who.focus.launch], side.who.focus.block, side.who.thread));
  canvas.line({lane.left(), y}, {lane.right(), y}, theme.muted, 1.5);
  canvas.text({box.left(), box.top() - 19, box.width(), 18},
              qformat("{}, in warp {}", who, side.who.thread / warp_size),
              {.pixels = 12, .align = align_left});
  const std::size_t series = side.use == MemoryUse::load ? 0 : 5;
  canvas.box(box, theme.pale(series), 6, theme.series(series));
  QRectF inside = box.adjusted(8, 3, -8, -3);
  const QString deed =
      qformat("{} {}, on line {}", verbs.at(static_cast<std::size_t>(side.use)), cell, side.place.line);
  canvas.text(take_top(inside, inside.height() / 2), deed, {.pixels = 14, .align = align_left, .bold = true});
  canvas.text(inside, scene.source_of(side.place), {.pixels = 11, .align = align_left, .code = true});
  canvas.tip(box, who + " " + deed + "\n" + scene.source_of(side.place));
}

void draw_story(Canvas& canvas, QRectF area, const Scene& scene, const Finding& finding, const Race& race) {
  const Theme& theme = canvas.theme();
  const Story story = story_of(scene, finding, race);
  const auto& [first, second] = story.sides;
  const bool is_one_block = first.who.focus == second.who.focus;
  const bool is_one_step = first.moment == second.moment;
  area = centred(area, {area.width() - 8, std::min(area.height(), 250.0)});
  const QRectF labels = take_top(area, 20);
  canvas.text(take_bottom(area, 16), "time →", {.pixels = 11, .colour = theme.muted, .align = align_right});
  for (const double x : {area.left(), area.right()})
    canvas.line({x, area.top()}, {x, area.bottom()}, theme.text, 3);
  canvas.text(labels, story.start, {.pixels = 12, .align = align_left});
  canvas.text(labels, story.end, {.pixels = 12, .align = align_right});

  const QSizeF size(area.width() / 2 - 28, std::min(50.0, area.height() / 2 - 24));
  for (int i = 0; i < 2; ++i) {
    const QRectF lane(area.left(), area.top() + i * area.height() / 2, area.width(), area.height() / 2);
    const QRectF box = centred(lane, size).translated(is_one_step ? 0 : (i - 0.5) * area.width() / 2, 8);
    draw_side(canvas, lane, box, scene, story.sides.at(i), qt(race.cell).remove('`'));
  }
  const QString lack = !is_one_block ? "no barrier joins two blocks"
                       : is_one_step ? "both at once"
                                     : "the missing __syncthreads()";
  canvas.text(labels, lack, {.pixels = 13, .colour = theme.bad, .bold = true});
  if (is_one_step) return;
  const double x = area.center().x();
  if (is_one_block) canvas.line({x, area.top()}, {x, area.bottom()}, theme.bad, 3, Qt::DashLine);
  canvas.tip({x - 10, labels.top(), 20, area.bottom() - labels.top()},
             qformat("Nothing here makes line {} wait for line {}", second.place.line, first.place.line));
}

void draw_races(Canvas& canvas, QRectF area, const Scene& scene) {
  const std::vector<const Finding*> races = races_in(scene.simulation);
  if (races.empty()) return canvas.notice(area, "No race was found.");
  QStringList labels;
  for (const Finding* race : races) labels << qformat("Line {}", race->place.line);
  QRectF controls = take_top(area, races.size() > 1 ? 28 : 0);
  const Finding& finding =
      *races.at(races.size() > 1 ? draw_choices(canvas, controls, labels.mid(0, 8), 0) : 0);
  const TextStyle style{.align = align_left};
  const QString message = qt(finding.message).remove('`');
  canvas.paragraph(take_bottom(area, Canvas::paragraph_height(area.width(), message, style) + 8), message,
                   style);
  if (finding.race) draw_story(canvas, area, scene, finding, *finding.race);
}

QString caption_of(const Scene& /*scene*/) {
  return "Two threads race if they use one cell, one of them writes, and nothing makes either wait for the "
         "other.";
}

}  // namespace

View races_view() { return inside_view("races", "Races", caption_of, draw_races); }

}  // namespace gx::ui
