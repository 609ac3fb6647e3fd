#include "ui/drawing/contours.h"

namespace gx::ui {
namespace {

/// Marching squares. A saddle's four crossings are joined in pairs as they come.
QList<QLineF> trace(const std::vector<Sample>& samples, std::size_t columns, double level) {
  QList<QLineF> pieces;
  for (std::size_t first = 0; first + columns + 1 < samples.size(); ++first) {
    if (first % columns == columns - 1) continue;
    const std::array corners{first, first + 1, first + columns + 1, first + columns, first};
    std::optional<QPointF> entry;
    for (std::size_t edge = 0; edge < 4; ++edge) {
      const Sample& from = samples[corners.at(edge)];
      const Sample& to = samples[corners.at(edge + 1)];
      if ((from.value < level) == (to.value < level) || std::isnan(from.value + to.value)) continue;
      const QPointF crossing =
          from.pixel + (to.pixel - from.pixel) * (level - from.value) / (to.value - from.value);
      if (entry) pieces.emplace_back(*entry, crossing);
      entry = entry ? std::nullopt : std::optional(crossing);
    }
  }
  return pieces;
}

}  // namespace

void draw_contour(const Canvas& canvas, const QRectF& area, const std::vector<Sample>& samples,
                  std::size_t columns, double level, const QColor& ground, std::vector<QRectF>& labels) {
  QList<QLineF> pieces = trace(samples, columns, level);
  const TextStyle style{.pixels = 11, .colour = ink_on(ground)};
  const QString text = short_number(level, 4);
  // The first free place, from three quarters of the way along.
  for (qsizetype i = 0; i < pieces.size(); ++i) {
    const QPointF point = pieces[(i + pieces.size() * 3 / 4) % pieces.size()].center();
    const QRectF label = centred({point, point}, {Canvas::text_width(text, style) + 4, 13});
    const auto crowds = [&](const QRectF& other) { return other.intersects(label.adjusted(-3, -2, 3, 2)); };
    if (!area.contains(label) || std::ranges::any_of(labels, crowds)) continue;
    canvas.text(labels.emplace_back(label), text, style);
    break;
  }
  pieces.removeIf([&](const QLineF& piece) {
    return std::ranges::any_of(labels, [&](const QRectF& label) { return label.contains(piece.center()); });
  });
  QColor ink = style.colour;
  ink.setAlpha(150);
  canvas.painter().setPen(QPen(ink, canvas.theme().stroke, Qt::SolidLine, Qt::FlatCap));
  canvas.painter().drawLines(pieces);
}

}  // namespace gx::ui
