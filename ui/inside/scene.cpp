#include "ui/inside/scene.h"

#include <bit>

#include "compute/core/text.h"
#include "ui/drawing/controls.h"

namespace gx::ui {
namespace {

/// The kernel's whole-number argument that is most often the step to the next lane, the next half of a warp,
/// or the next access. 0 if none ever is, as in a vector.
Index width_among_sizes(const Replay& replay, std::size_t memory) {
  constexpr int enough_accesses = 200;
  const Index size = replay.memories[memory].size;
  std::map<Index, int> votes;
  const auto vote = [&](Index step) {
    if (step > 2 && step < size && size % step == 0 && std::ranges::count(replay.sizes, step) > 0)
      ++votes[step];
  };
  Index previous = -size;
  int seen = 0;
  for (const Replay::Access& access : replay.accesses) {
    if (access.memory != memory || !has_lane(access.lanes, 0)) continue;
    if (++seen > enough_accesses) break;
    const Index first = cells_of(replay, access, 0).first;
    for (const int lane : {1, 16}) {
      const Index step = cells_of(replay, access, lane).first - first;
      if (has_lane(access.lanes, lane) && step != lane) vote(step);
    }
    if (const Index step = first - std::exchange(previous, first); step != warp_size) vote(step);
  }
  const auto best = std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; });
  return best == votes.end() ? 0 : best->first;
}

}  // namespace

std::optional<Scene> Scene::of(const Simulation& simulation) {
  const Replay* replay = simulation.replay.get();
  if (replay == nullptr || replay->steps.empty() || replay->focus.launch >= std::ssize(simulation.launches))
    return std::nullopt;
  return Scene{simulation, *replay, simulation.launches[replay->focus.launch]};
}

int Scene::threads() const {
  return static_cast<int>(std::clamp(launch.block[0] * launch.block[1] * launch.block[2], 1U, 1024U));
}

const Finding* Scene::error() const {
  const Finding* first = simulation.first_error();
  return first != nullptr && first->culprit && first->culprit->focus == replay.focus ? first : nullptr;
}

Probe Scene::probe(const Canvas& canvas) const {
  Probe probe = canvas.viewpoint().probe;
  const bool is_untouched = probe.thread == 0 && !probe.moment && !probe.access && !probe.cell;
  if (const Finding* own = error();
      own != nullptr && own->culprit && is_untouched && (probe.line <= 1 || probe.line == own->place.line)) {
    probe.thread = own->culprit->thread;
    probe.line = own->place.line;
  }
  if (probe.thread < 0 || probe.thread >= threads()) probe.thread = 0;
  if (probe.cell && (probe.cell->memory >= replay.memories.size() ||
                     probe.cell->index >= replay.memories[probe.cell->memory].size))
    probe.cell.reset();
  return probe;
}

QString Scene::thread_name(int thread) const {
  return qt("thread " + coordinates_text(thread, launch.block));
}

QString Scene::source_of(const Place& place) const {
  const auto file = simulation.sources.find(place.file);
  return file == simulation.sources.end()
             ? QString()
             : qt(file->second).section('\n', place.line - 1, place.line - 1).trimmed();
}

Index Scene::columns_of(std::size_t memory) const {
  const Replay::Memory& array = replay.memories[memory];
  if (array.columns > 0) return array.columns;
  return array.slot || array.is_shared ? 0 : width_among_sizes(replay, memory);
}

QString Scene::cell_name(std::size_t memory, Index cell) const {
  const Replay::Memory& array = replay.memories[memory];
  const Index columns = columns_of(memory);
  if (columns == 0) return qformat("{}[{}]", array.name, cell);
  return array.is_shared
             ? qformat("{}[{}][{}]", array.name, cell / columns, cell % columns)
             : qformat("{}[{}] (row {}, column {})", array.name, cell, cell / columns, cell % columns);
}

std::vector<std::size_t> Scene::accesses_to(bool shared) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < replay.accesses.size(); ++i) {
    if (replay.memories[replay.accesses[i].memory].is_shared == shared) found.push_back(i);
  }
  return found;
}

QString Scene::deed_of(const Replay::Access& access) const {
  constexpr std::array verbs{"loads from", "stores to", "uses an atomic on"};
  return qformat("Warp {} {} {}, on line {}", step_of(access).warp,
                 verbs.at(static_cast<std::size_t>(access.use)), replay.memories[access.memory].name,
                 line_of(step_of(access)));
}

Span cells_of(const Replay& replay, const Replay::Access& access, int lane) {
  const Index width = replay.memories[access.memory].cell_bytes;
  return {access.offsets.at(lane) / width, divide_up(access.bytes, width)};
}

std::map<Index, Replay::Lanes> pieces_of(const Replay::Access& access, Index bytes) {
  std::map<Index, Replay::Lanes> pieces;
  for (int lane = 0; lane < warp_size; ++lane) {
    if (!has_lane(access.lanes, lane)) continue;
    const Index offset = access.offsets.at(lane);
    for (Index piece = offset / bytes; piece * bytes < offset + access.bytes; ++piece)
      pieces[piece] |= 1U << lane;
  }
  return pieces;
}

QString lanes_text(Replay::Lanes lanes) {
  const int first = std::countr_zero(lanes);
  const int count = std::popcount(lanes);
  if (count == 1) return qformat("lane {}", first);
  if (count > 2 && std::countr_one(lanes >> first) == count)
    return qformat("lanes {} to {}", first, first + count - 1);
  std::vector<std::string> numbers;
  for (; lanes != 0; lanes &= lanes - 1) numbers.push_back(std::to_string(std::countr_zero(lanes)));
  return qt("lanes " + listed(numbers, "and"));
}

std::size_t chosen_access(const Scene& scene, const Probe& probe, const std::vector<std::size_t>& accesses,
                          const std::function<double(const Replay::Access&)>& cost) {
  if (probe.access && std::ranges::binary_search(accesses, *probe.access)) return *probe.access;
  // A warp's first few accesses on a line stand for the rest.
  constexpr int enough = 64;
  std::map<std::pair<int, int>, int> seen;
  std::size_t chosen = accesses.front();
  std::tuple<bool, bool, double> best{false, false, -1};
  for (const std::size_t each : accesses) {
    const Replay::Access& access = scene.replay.accesses[each];
    const Replay::Step& step = scene.step_of(access);
    if (seen[{step.place, step.warp}]++ >= enough) continue;
    const bool is_chosen_warp = probe.thread > 0 && step.warp == probe.thread / warp_size;
    const std::tuple rank{scene.line_of(step) == probe.line, is_chosen_warp, cost(access)};
    if (rank <= best) continue;
    best = rank;
    chosen = each;
  }
  return chosen;
}

void draw_access_buttons(Canvas& canvas, QRectF& row, const Scene& scene,
                         const std::vector<std::size_t>& accesses, std::size_t chosen) {
  const auto warp_of = [&](std::size_t each) { return scene.step_of(scene.replay.accesses[each]).warp; };
  std::optional<Action> before;
  std::optional<Action> after;
  for (Probe probe = scene.probe(canvas); const std::size_t each : accesses) {
    probe.access = each;
    if (warp_of(each) == warp_of(chosen) && each != chosen && !after)
      (each < chosen ? before : after) = probe;
  }
  draw_step_button(canvas, row, "‹ access", "This warp's previous access", before);
  draw_step_button(canvas, row, "access ›", "This warp's next access", after);
}

void draw_focus(Canvas& canvas, QRectF& row, const Scene& scene) {
  const Focus focus = scene.replay.focus;
  const auto part = [&](const QString& noun, const QString& text, Index at, Index count,
                        const auto& focus_at) {
    const auto go = [&](Index to) {
      return to >= 0 && to < count ? std::optional<Action>(focus_at(to)) : std::nullopt;
    };
    const TextStyle style{.pixels = 12, .align = align_left};
    canvas.text(take_left(row, std::min(230.0, Canvas::text_width(text, style) + 8)), text, style);
    if (count > 1) {
      draw_step_button(canvas, row, "‹", "The previous " + noun, go(at - 1));
      draw_step_button(canvas, row, "›", "The next " + noun, go(at + 1));
    }
    take_left(row, 8);
  };
  const Index launches = std::ssize(scene.simulation.launches);
  if (launches > 1) {
    part("launch", qformat("Launch {} of {}", focus.launch + 1, launches), focus.launch, launches,
         [](Index to) { return Focus{to, 0}; });
  }
  part("block",
       qformat("Block {} of {}", coordinates_text(focus.block, scene.launch.grid),
               format_count(scene.blocks())),
       focus.block, scene.blocks(), [&](Index to) { return Focus{focus.launch, to}; });
}

void draw_error(const Canvas& canvas, QRectF& area, const Scene& scene) {
  if (scene.error() == nullptr) return;
  const QString text = qformat("Line {}: {}", scene.error()->place.line, scene.error()->message).remove('`');
  const TextStyle style{.pixels = 12, .colour = canvas.theme().bad, .align = align_left};
  canvas.paragraph(take_bottom(area, Canvas::paragraph_height(area.width(), text, style) + 6), text, style);
}

View inside_view(const char* name, const char* label, QString (*caption)(const Scene&),
                 void (*draw)(Canvas&, QRectF area, const Scene&), const char* hint) {
  const auto caption_of = [caption](const Simulation& simulation) {
    const auto scene = Scene::of(simulation);
    return scene ? caption(*scene) : QString();
  };
  const auto paint = [draw](Canvas& canvas, QRectF area, const Simulation& simulation) {
    const auto scene = Scene::of(simulation);
    if (scene) return draw(canvas, area, *scene);
    canvas.notice(area,
                  simulation.launches.empty() ? "No kernel was launched." : "That launch was not recorded.");
  };
  return {.name = name,
          .label = label,
          .caption =
              [=](const Result& result) {
                return result.simulation ? caption_of(*result.simulation) : QString();
              },
          .draw =
              [=](Canvas& canvas, QRectF area, const Result& result) {
                if (result.simulation) paint(canvas, area, *result.simulation);
              },
          .is_inside = true,
          .of_program =
              [=](const SharedProgramRun& run) {
                return Figure{
                    .title = qt(run->name),
                    .caption = caption_of(run->simulation),
                    .hint = hint,
                    .origin = "Simulator",
                    .draw = [=](Canvas& canvas, QRectF area) { paint(canvas, area, run->simulation); }};
              },
          .hint = [hint](const Result&) { return QString(hint); }};
}

}  // namespace gx::ui
