// An array of a replay, drawn in its own shape.
#pragma once

#include "ui/inside/scene.h"

namespace gx::ui {

struct MapPlace {
  QRectF area;
  /// Matrices of like sizes share a scale, so that their shapes can be compared.
  double largest_cell = 26;
};

class MemoryMap {
 public:
  /// With its name above it. `remark` follows the name.
  MemoryMap(Canvas& canvas, const MapPlace& place, const Scene& scene, std::size_t memory,
            const QString& remark = {});

  /// It zooms. A cell's tip starts with its name.
  void fill(const std::function<QColor(Index cell)>& colour, const std::function<QString(Index cell)>& tip);
  /// Over what is there, and large enough to be seen.
  void mark(Span cells, const QColor& colour) const;
  void outline(Index cell, const QColor& colour) const;
  void on_click(const std::function<std::optional<Action>(Index cell)>& action) const;

 private:
  /// Empty if it is out of view.
  [[nodiscard]] QRectF box_of(Index cell) const;

  Canvas& canvas_;
  Scene scene_;
  std::size_t memory_;
  Index columns_;
  Index rows_ = 0;
  QRectF area_;
  VisibleCells visible_;
};

/// The arrays that the launch in focus uses, the global ones first. No more than fit in a picture.
std::vector<std::size_t> used_memories(const Replay& replay);
/// A place for each of them, side by side or in two rows.
std::vector<MapPlace> places_in(const QRectF& area, const Scene& scene,
                                const std::vector<std::size_t>& memories);

/// The colour of a cell that is used that often, where `most` is the darkest.
QColor frequency_colour(const Theme& theme, double times, double most);
/// How often its cells are read: at most, and on average over those that are.
struct Fetches {
  double most = 0;
  double all = 0;
  double cells = 0;

  explicit Fetches(const Replay::Memory& memory);
  /// "each read 64×"
  [[nodiscard]] QString text() const;
};

}  // namespace gx::ui
