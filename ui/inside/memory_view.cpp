#include <bit>

#include "compute/core/text.h"
#include "ui/drawing/controls.h"
#include "ui/drawing/grid.h"
#include "ui/inside/memory_map.h"
#include "ui/inside/views.h"

namespace gx::ui {
namespace {

enum Mode : std::uint8_t { a_warp, a_thread, fetches };

double sectors_of(const Replay::Access& access) {
  return static_cast<double>(pieces_of(access, sector_bytes).size());
}
double wanted_bytes(const Replay::Access& access) {
  return static_cast<double>(pieces_of(access, access.bytes).size() * access.bytes);
}
double waste_of(const Replay::Access& access) {
  return sectors_of(access) - wanted_bytes(access) / sector_bytes;
}

QString cost_text(const Replay::Access& access) {
  return qformat("{}, or {} bytes, for the {:g} that it wants", counted(sectors_of(access), "sector"),
                 format_count(sectors_of(access) * sector_bytes), wanted_bytes(access));
}

QString users_of(const Scene& scene, std::size_t memory, Index index) {
  const std::vector<Replay::Cell>& cells = scene.replay.memories[memory].cells;
  if (cells.empty()) return "The array is too large for its cells to be tallied.";
  const Replay::Cell& cell = cells[index];
  const auto times = [](double count) { return count == 1 ? "once" : format_count(count) + " times"; };
  QString text = cell.reads == 0
                     ? "Nobody reads it."
                     : qformat("Read {}, {}by {}.", times(cell.reads), cell.reads > 1 ? "first " : "",
                               visit_text(scene.simulation, cell.first_reader));
  if (cell.last_writer.place == 0) return text + " Nobody writes it.";
  return text + qformat(" Written {}by {}.", cell.writes > 1 ? times(cell.writes) + ", last " : "",
                        visit_text(scene.simulation, cell.last_writer));
}

/// A click also chooses a thread of this block that used the cell.
Probe probe_of_cell(const Scene& scene, Probe probe, std::size_t memory, Index cell) {
  probe.cell = Probe::Cell{memory, cell};
  for (std::size_t i = 0; i < scene.replay.accesses.size(); ++i) {
    const Replay::Access& access = scene.replay.accesses[i];
    for (int lane = 0; access.memory == memory && lane < warp_size; ++lane) {
      const Span cells = cells_of(scene.replay, access, lane);
      if (!has_lane(access.lanes, lane) || cell < cells.first || cell >= cells.end()) continue;
      probe.thread = scene.step_of(access).warp * warp_size + lane;
      probe.access = i;
      return probe;
    }
  }
  return probe;
}

void mark_access(const MemoryMap& map, const Theme& theme, const Replay& replay,
                 const Replay::Access& access) {
  const Index per_sector = sector_bytes / replay.memories[access.memory].cell_bytes;
  for (const auto& sector : pieces_of(access, sector_bytes))
    map.mark({sector.first * per_sector, per_sector}, theme.pale(1));
  for (int lane = 0; lane < warp_size; ++lane) {
    if (has_lane(access.lanes, lane)) map.mark(cells_of(replay, access, lane), theme.series(0));
  }
}

void mark_thread(const MemoryMap& map, const Theme& theme, const Scene& scene, std::size_t memory,
                 int thread) {
  for (const bool writes : {false, true}) {
    for (const Replay::Access& access : scene.replay.accesses) {
      if (access.memory == memory && (access.use != MemoryUse::load) == writes &&
          scene.step_of(access).warp == thread / warp_size && has_lane(access.lanes, thread % warp_size))
        map.mark(cells_of(scene.replay, access, thread % warp_size), theme.series(writes ? 5 : 0));
    }
  }
}

void draw_sectors(Canvas& canvas, QRectF area, const Scene& scene, const Replay::Access& access) {
  const Theme& theme = canvas.theme();
  canvas.text(take_top(area, 20), scene.deed_of(access) + ": " + cost_text(access) + ".",
              {.pixels = 13, .align = align_left, .bold = true});
  const auto wanted = pieces_of(access, access.bytes);
  const Index places = sector_bytes / access.bytes;
  const Index per_sector = sector_bytes / scene.replay.memories[access.memory].cell_bytes;
  Index shown = 0;
  for (const auto& [sector, lanes] : pieces_of(access, sector_bytes)) {
    const QRectF box = cells_in(area, 2, 16, {{shown / 16 % 2, 1}, {shown % 16, 1}}).adjusted(0, 2, -4, -1);
    ++shown;
    canvas.box(box, theme.pale(1));
    for (Index i = 0; i < places; ++i) {
      if (wanted.contains(sector * places + i))
        canvas.box(cells_in(box, 1, places, {{0, 1}, {i, 1}}), theme.series(0));
    }
    canvas.tip(box, qformat("The 32 bytes from {} on, for {}",
                            scene.cell_name(access.memory, sector * per_sector), lanes_text(lanes)));
  }
}

void draw_thread_buttons(Canvas& canvas, QRectF& row, const Scene& scene) {
  for (const auto& [label, step] : {std::pair{"‹ thread", -1}, {"thread ›", 1}}) {
    Probe probe = scene.probe(canvas);
    probe.thread += step;
    draw_step_button(
        canvas, row, label, "Or click a cell, or a lane in the Threads view",
        probe.thread >= 0 && probe.thread < scene.threads() ? std::optional<Action>(probe) : std::nullopt);
  }
}

void draw_map(Canvas& canvas, const MapPlace& place, const Scene& scene, std::size_t memory, Mode mode,
              const Replay::Access* access) {
  const Theme& theme = canvas.theme();
  const Probe probe = scene.probe(canvas);
  const Replay::Memory& array = scene.replay.memories[memory];
  const Fetches counts(array);
  const bool is_tallied = mode == fetches && !array.cells.empty();
  MemoryMap map(canvas, place, scene, memory,
                mode != fetches ? ""
                : is_tallied    ? counts.text()
                                : "too large to tally");
  double most = 0;
  for (const Replay::Memory& each : scene.replay.memories)
    most = std::max(most, is_tallied ? Fetches(each).most : 0);
  map.fill(
      [&](Index cell) { return frequency_colour(theme, is_tallied ? array.cells[cell].reads : 0, most); },
      [scene, memory](Index cell) { return users_of(scene, memory, cell).replace(". ", ".\n"); });
  if (access != nullptr && access->memory == memory) mark_access(map, theme, scene.replay, *access);
  if (mode == a_thread) mark_thread(map, theme, scene, memory, probe.thread);
  if (probe.cell && probe.cell->memory == memory) map.outline(probe.cell->index, theme.text);
  map.on_click([=](Index cell) { return probe_of_cell(scene, probe, memory, cell); });
}

void draw_memory(Canvas& canvas, QRectF area, const Scene& scene) {
  const Probe probe = scene.probe(canvas);
  const std::vector<std::size_t> accesses = scene.accesses_to(false);
  QRectF controls = take_top(area, 26);
  const auto mode =
      static_cast<Mode>(draw_choices(canvas, controls, {"A warp", "A thread", "Fetches"}, a_warp));
  take_left(controls, 10);
  draw_focus(canvas, controls, scene);
  take_top(area, 8);
  draw_error(canvas, area, scene);
  if (probe.cell) {
    const QString text = scene.cell_name(probe.cell->memory, probe.cell->index) + ": " +
                         users_of(scene, probe.cell->memory, probe.cell->index);
    const TextStyle style{.pixels = 12, .align = align_left};
    canvas.paragraph(take_bottom(area, Canvas::paragraph_height(area.width(), text, style) + 6), text, style);
  }

  const Theme& theme = canvas.theme();
  QRectF foot = take_bottom(area, mode == fetches ? 0 : 26);
  const Replay::Access* access = nullptr;
  if (mode == a_warp && !accesses.empty()) {
    const std::size_t chosen = chosen_access(scene, probe, accesses, waste_of);
    access = &scene.replay.accesses[chosen];
    draw_access_buttons(canvas, foot, scene, accesses, chosen);
    draw_colour_key(canvas, foot.adjusted(8, 0, 0, 0),
                    {{theme.series(0), "wanted"}, {theme.pale(1), "moved for nothing"}});
    draw_sectors(canvas, take_bottom(area, 56).adjusted(0, 0, 0, -2), scene, *access);
  }
  if (mode == a_thread) {
    draw_thread_buttons(canvas, foot, scene);
    draw_colour_key(canvas, foot.adjusted(8, 0, 0, 0),
                    {{theme.series(0), "what " + scene.thread_name(probe.thread) + " reads"},
                     {theme.series(5), "what it writes"}});
  }

  std::vector<std::size_t> memories = used_memories(scene.replay);
  if (mode == a_warp)
    std::erase_if(memories, [&](std::size_t each) { return scene.replay.memories[each].is_shared; });
  if (memories.empty()) return canvas.notice(area, "This launch uses no such memory.");
  const std::vector<MapPlace> places = places_in(area, scene, memories);
  for (std::size_t i = 0; i < memories.size(); ++i)
    draw_map(canvas, places[i], scene, memories[i], mode, access);
}

QString caption_of(const Scene& /*scene*/) {
  return "Global memory comes in sectors of 32 bytes, and a warp pays for each that it touches.";
}

}  // namespace

View memory_view() {
  return inside_view("memory", "Memory", caption_of, draw_memory, "Click a cell for who read and wrote it.");
}

}  // namespace gx::ui
