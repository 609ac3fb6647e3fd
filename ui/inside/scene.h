// What the views of a replay have in common.
#pragma once

#include <span>

#include "compute/core/replay.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/qformat.h"

namespace gx::ui {

constexpr int warp_size = Replay::warp_size;
constexpr Index sector_bytes = 32;

/// A simulation that has a replay with steps in it. It is cheap to copy, and lives as long as the figure.
struct Scene {
  const Simulation& simulation;
  const Replay& replay;
  const SimulatedLaunch& launch;

  /// Nothing if no block was recorded.
  static std::optional<Scene> of(const Simulation& simulation);

  [[nodiscard]] int threads() const;
  [[nodiscard]] int warps() const { return static_cast<int>(divide_up(threads(), warp_size)); }
  [[nodiscard]] Index blocks() const { return Index{launch.grid[0]} * launch.grid[1] * launch.grid[2]; }
  /// The first error, if a thread of this block made it. Otherwise null.
  [[nodiscard]] const Finding* error() const;
  /// The viewpoint's, with a thread that this block has. Until the user picks anything, it is at that error.
  [[nodiscard]] Probe probe(const Canvas& canvas) const;
  /// "thread (3,0)"
  [[nodiscard]] QString thread_name(int thread) const;
  [[nodiscard]] const Replay::Step& step_of(const Replay::Access& access) const {
    return replay.steps[access.step];
  }
  [[nodiscard]] int line_of(const Replay::Step& step) const { return replay.places[step.place].line; }
  /// Without its indent.
  [[nodiscard]] QString source_of(const Place& place) const;
  /// The cells in a row of its picture.
  [[nodiscard]] Index columns_of(std::size_t memory) const;
  /// "tile[3][0]"
  [[nodiscard]] QString cell_name(std::size_t memory, Index cell) const;

  /// The accesses to shared memory, or else to global, by their places in the replay.
  [[nodiscard]] std::vector<std::size_t> accesses_to(bool shared) const;
  /// "Warp 0 stores to out, on line 12"
  [[nodiscard]] QString deed_of(const Replay::Access& access) const;
};

/// The first cell and the number of cells that a lane touches.
Span cells_of(const Replay& replay, const Replay::Access& access, int lane);
/// By each aligned piece of that size that the access touches, the lanes that do.
std::map<Index, Replay::Lanes> pieces_of(const Replay::Access& access, Index bytes);
/// "lane 3", "lanes 0 to 31" or "lanes 0, 2 and 5"
QString lanes_text(Replay::Lanes lanes);

/// Of those accesses: the probe's, or else the costliest on its line, or else the costliest of all.
std::size_t chosen_access(const Scene& scene, const Probe& probe, const std::vector<std::size_t>& accesses,
                          const std::function<double(const Replay::Access&)>& cost);
/// Buttons for the same warp's previous and next access among those.
void draw_access_buttons(Canvas& canvas, QRectF& row, const Scene& scene,
                         const std::vector<std::size_t>& accesses, std::size_t chosen);
/// Names the launch and the block, with buttons for their neighbours.
void draw_focus(Canvas& canvas, QRectF& row, const Scene& scene);

/// Puts the message of the block's error, if it has one, at the foot of the area.
void draw_error(const Canvas& canvas, QRectF& area, const Scene& scene);

/// For results and for whole programs alike.
View inside_view(const char* name, const char* label, QString (*caption)(const Scene&),
                 void (*draw)(Canvas&, QRectF area, const Scene&), const char* hint = "");

}  // namespace gx::ui
