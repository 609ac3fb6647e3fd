// The surface as a shaded mesh. Its facets are painted from the back to the front, so it needs no depth
// buffer, and a PDF gets polygons.
#include <QVector3D>

#include <ranges>

#include "ui/drawing/cube.h"
#include "ui/labs/options/surface.h"

namespace gx::ui {
namespace {

constexpr Index most_facets = 60;
constexpr Index wires = 10;

enum class Line : std::uint8_t { none, wire, section };

/// The places along an axis that the mesh has, in the order of painting.
struct Ribs {
  Ribs(Index resolution, std::optional<Index> marked, bool far_end_first)
      : places(spread_over({0, resolution}, most_facets + 1)) {
    const std::size_t last = places.size() - 1;
    const std::size_t between_wires =
        last == most_facets ? most_facets / wires : (last + 2 * wires - 1) / (2 * wires);
    for (std::size_t i = 0; i <= last; ++i)
      lines.push_back(i % between_wires == 0 || i == last ? Line::wire : Line::none);
    if (marked) {
      const auto place = std::ranges::lower_bound(places, *marked) - places.begin();
      if (places[place] != *marked) {
        places.insert(places.begin() + place, *marked);
        lines.insert(lines.begin() + place, Line::none);
      }
      lines[place] = Line::section;
    }
    if (!far_end_first) return;
    std::ranges::reverse(places);
    std::ranges::reverse(lines);
  }

  std::vector<Index> places;
  std::vector<Line> lines;
};

struct Vertex {
  Cell cell;
  QVector3D place;
  QPointF pixel;
};
using Facet = std::array<Vertex, 4>;

QColor shade(const Cube& cube, const Facet& facet) {
  const QColor colour = sequential_colour(
      (facet[0].place.z() + facet[1].place.z() + facet[2].place.z() + facet[3].place.z()) / 4);
  const QVector3D normal =
      QVector3D::normal(facet[2].place - facet[0].place, facet[3].place - facet[1].place);
  const double light = cube.lighting(normal);
  const auto lit = [light](int channel) {
    return std::min(255, static_cast<int>(channel * (0.55 + 0.5 * light) + 46 * light * light * light));
  };
  return {lit(colour.red()), lit(colour.green()), lit(colour.blue())};
}

void draw_facet(const Canvas& canvas, const Cube& cube, const Facet& facet,
                const std::array<Line, 4>& edges) {
  const std::array corners{facet[0].pixel, facet[1].pixel, facet[2].pixel, facet[3].pixel};
  const QColor colour = shade(cube, facet);
  // Smoothed edges leave seams. The screen does without, and in a file each facet overlaps its neighbours.
  QPainter& painter = canvas.painter();
  painter.setRenderHint(QPainter::Antialiasing, !canvas.viewpoint().on_screen);
  painter.setPen(canvas.viewpoint().on_screen ? QPen(Qt::NoPen) : QPen(colour, 0.6));
  painter.setBrush(colour);
  painter.drawPolygon(corners.data(), corners.size());
  painter.setRenderHint(QPainter::Antialiasing);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges.at(i) == Line::none) continue;
    const bool section = edges.at(i) == Line::section;
    painter.setPen(section ? QPen(Qt::white, 2) : QPen(colour.darker(135), 1));
    painter.drawLine(corners.at(i), corners.at((i + 1) % 4));
  }
}

void draw_reading(const Canvas& canvas, const QRectF& area, QPointF point, const QString& text) {
  const TextStyle style{.pixels = 14, .bold = true};
  const QRectF tag(area.topLeft(), QSizeF(Canvas::text_width(text, style) + 40, 26));
  canvas.box(tag, canvas.theme().window, 6);
  canvas.text(tag.adjusted(22, 0, 0, 0), text, style);
  for (const QPointF centre : {point, tag.topLeft() + QPointF(15, 13)})
    canvas.box(centred({centre, centre}, {10, 10}), canvas.theme().series(5), 5, Qt::white);
}

void draw_solid(Canvas& canvas, QRectF area, const Result& result) {
  const Surface surface(result);
  const auto& problem = surface.problem();
  // A slope is best seen from its foot.
  const Index middle = problem.resolution / 2;
  const bool falls = surface.share_of(surface.at({middle, 0})) >
                     0.5 + surface.share_of(surface.at({middle, problem.resolution - 1}));
  const Cube cube(canvas, area,
                  {{{Surface::label_of(problem.x), problem.x.range},
                    {Surface::label_of(problem.y), problem.y.range},
                    {surface.value_label(), surface.scale()}}},
                  falls);
  const auto vertex = [&](Cell cell) {
    const auto last = static_cast<float>(problem.resolution - 1);
    const QVector3D place(static_cast<float>(cell.column) / last, static_cast<float>(cell.row) / last,
                          static_cast<float>(surface.share_of(surface.at(cell))));
    return Vertex{cell, place, cube.pixel(place)};
  };
  const std::optional<Cell> marked = surface.marked();
  const Ribs columns(problem.resolution, marked ? std::optional(marked->column) : std::nullopt,
                     cube.recedes_along(0));
  const Ribs rows(problem.resolution, marked ? std::optional(marked->row) : std::nullopt,
                  cube.recedes_along(1));

  const auto facets = std::make_shared<std::vector<Facet>>();
  for (std::size_t y = 0; y + 1 < rows.places.size(); ++y) {
    for (std::size_t x = 0; x + 1 < columns.places.size(); ++x) {
      const auto corner = [&](std::size_t up, std::size_t across) {
        return vertex({rows.places[y + up], columns.places[x + across]});
      };
      const Facet facet{corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)};
      if (std::ranges::any_of(facet, [](const Vertex& each) { return std::isnan(each.place.z()); })) continue;
      draw_facet(canvas, cube, facets->emplace_back(facet),
                 {rows.lines[y], columns.lines[x + 1], rows.lines[y + 1], columns.lines[x]});
    }
  }
  if (marked && !std::isnan(surface.at(*marked)))
    draw_reading(canvas, area, vertex(*marked).pixel, surface.describe(*marked));

  canvas.tip(area, [surface, facets](QPointF point) {
    for (const Facet& facet : *facets | std::views::reverse) {
      const auto beyond = [&](auto side) { return std::ranges::all_of(facet, side, &Vertex::pixel); };
      if (beyond([=](QPointF p) { return p.x() < point.x(); }) ||
          beyond([=](QPointF p) { return p.x() > point.x(); }))
        continue;
      if (!QPolygonF({facet[0].pixel, facet[1].pixel, facet[2].pixel, facet[3].pixel})
               .containsPoint(point, Qt::OddEvenFill))
        continue;
      return surface.describe(std::ranges::min(facet, {}, [=](const Vertex& each) {
                                return (each.pixel - point).manhattanLength();
                              }).cell);
    }
    return QString();
  });
}

}  // namespace

View solid_view() { return {"surface", "Surface", surface_caption, draw_solid}; }

}  // namespace gx::ui
