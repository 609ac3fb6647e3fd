#include "ui/inside/memory_map.h"

#include "compute/core/text.h"
#include "ui/drawing/grid.h"

namespace gx::ui {

MemoryMap::MemoryMap(Canvas& canvas, const MapPlace& place, const Scene& scene, std::size_t memory,
                     const QString& remark)
    : canvas_(canvas), scene_(scene), memory_(memory), columns_(scene.columns_of(memory)) {
  QRectF area = place.area;
  const Replay::Memory& array = scene.replay.memories[memory];
  const QString shape = columns_ > 0 ? qformat("{}×{}", divide_up(array.size, columns_), columns_)
                                     : qt(format_count(array.size));
  if (columns_ == 0) columns_ = columns_for_list(array.size, warp_size, area);
  rows_ = std::max<Index>(1, divide_up(array.size, columns_));
  constexpr double heading = 18;
  const double headings = remark.isEmpty() ? heading : 2 * heading - 3;
  area.adjust(0, headings, 0, 0);
  area_ = fit_grid(area, rows_, columns_, place.largest_cell);
  if (area_.height() < 40 && rows_ > 1)
    area_.setHeight(std::min({area.height(), 10.0 * rows_, 120.0}));  // a few long rows
  area_.moveTop(area.top());
  QRectF title(area.left(), area.top() - headings, area.width(), headings);
  canvas.text(take_top(title, heading),
              qformat("{}{}, {}", array.is_shared ? "shared " : "", array.name, shape),
              {.pixels = 13, .bold = true});
  canvas.text(title, remark, {.pixels = 12});
  visible_ = canvas.visible(static_cast<int>(memory), rows_, columns_);
}

void MemoryMap::fill(const std::function<QColor(Index cell)>& colour,
                     const std::function<QString(Index cell)>& tip) {
  const Index size = scene_.replay.memories[memory_].size;
  draw_grid(canvas_, area_,
            {.rows = rows_,
             .columns = columns_,
             .colour =
                 [&](Index row, Index column) {
                   return row * columns_ + column < size ? colour(row * columns_ + column) : QColor();
                 },
             .tip =
                 [=, scene = scene_, memory = memory_, columns = columns_](Index row, Index column) {
                   const Index cell = row * columns + column;
                   return cell < size ? scene.cell_name(memory, cell) + (tip ? "\n" + tip(cell) : "")
                                      : QString();
                 },
             .zoom_part = static_cast<int>(memory_)});
}

QRectF MemoryMap::box_of(Index cell) const {
  const Index row = cell / columns_ - visible_.rows.first;
  const Index column = cell % columns_ - visible_.columns.first;
  if (row < 0 || row >= visible_.rows.count || column < 0 || column >= visible_.columns.count) return {};
  return cells_in(area_, visible_.rows.count, visible_.columns.count, {{row, 1}, {column, 1}});
}

void MemoryMap::mark(Span cells, const QColor& colour) const {
  for (Index cell = cells.first; cell < std::min(cells.end(), scene_.replay.memories[memory_].size); ++cell) {
    const QRectF box = box_of(cell);
    const double gap = box.width() > 6 ? 0.5 : 0;
    if (!box.isEmpty())
      canvas_.box(centred(box, box.size().expandedTo({2, 2})).adjusted(gap, gap, -gap, -gap), colour);
  }
}

void MemoryMap::outline(Index cell, const QColor& colour) const {
  if (!box_of(cell).isEmpty()) canvas_.outline(box_of(cell), colour);
}

void MemoryMap::on_click(const std::function<std::optional<Action>(Index cell)>& action) const {
  canvas_.on_click(area_, [=, area = area_, visible = visible_, columns = columns_,
                           size = scene_.replay.memories[memory_].size](QPointF point) {
    const auto [row, column] = cell_at(area, visible.rows.count, visible.columns.count, point);
    const Index cell = (visible.rows.first + row) * columns + visible.columns.first + column;
    return cell < size ? action(cell) : std::nullopt;
  });
}

std::vector<std::size_t> used_memories(const Replay& replay) {
  constexpr std::size_t most = 10;
  std::vector<std::size_t> used;
  for (std::size_t i = 0; i < replay.memories.size() && used.size() < most; ++i) {
    if (replay.memories[i].is_used) used.push_back(i);
  }
  std::ranges::stable_sort(used, {}, [&](std::size_t i) {
    return std::pair(replay.memories[i].is_shared, replay.memories[i].slot);
  });
  return used;
}

std::vector<MapPlace> places_in(const QRectF& area, const Scene& scene,
                                const std::vector<std::size_t>& memories) {
  const Index all = std::ssize(memories);
  const Index rows = all > 3 && area.width() / all < area.height() / 1.6 ? 2 : 1;
  const Index columns = divide_up(all, rows);
  std::vector<MapPlace> places;
  double smallest = HUGE_VAL;
  for (Index i = 0; i < all; ++i) {
    MapPlace& place = places.emplace_back(
        MapPlace{cells_in(area, rows, columns, {{i / columns, 1}, {i % columns, 1}}).adjusted(6, 0, -6, -6)});
    const Index width = scene.columns_of(memories[i]);
    if (width == 0) continue;
    const Index height = std::max<Index>(1, divide_up(scene.replay.memories[memories[i]].size, width));
    place.largest_cell = std::min(
        {place.largest_cell, place.area.width() / width, std::max(1.0, place.area.height() - 33) / height});
    smallest = std::min(smallest, place.largest_cell);
  }
  for (MapPlace& place : places) {
    if (place.largest_cell < 3 * smallest) place.largest_cell = std::min(place.largest_cell, smallest);
  }
  return places;
}

QColor frequency_colour(const Theme& theme, double times, double most) {
  return times == 0 ? theme.tint(theme.muted, 0.12)
                    : theme.tint(theme.series(5), 0.14 + 0.86 * times / std::max(most, 8.0));
}

Fetches::Fetches(const Replay::Memory& memory) {
  for (const Replay::Cell& cell : memory.cells) {
    most = std::max<double>(most, cell.reads);
    all += cell.reads;
    cells += cell.reads > 0 ? 1 : 0;
  }
}

QString Fetches::text() const {
  if (cells == 0) return "never read";
  return all == most * cells ? "each read " + short_number(most) + "×"
                             : "read " + short_number(all / cells) + "× on average";
}

}  // namespace gx::ui
