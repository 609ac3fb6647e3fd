#include "ui/drawing/cube.h"

#include "ui/drawing/plot.h"

namespace gx::ui {
namespace {

constexpr double radians_per_pixel = 0.008;
constexpr double first_yaw = 0.62;
constexpr double first_pitch = 0.42;
constexpr Range pitches{0.12, 1.4};
constexpr double height_over_width = 0.62;

QVector3D with(QVector3D place, int axis, double value) {
  place[axis] = static_cast<float>(value);
  return place;
}

double share_of(const CubeAxis& axis, double value) {
  return (value - axis.range.min) / (axis.range.max - axis.range.min);
}

/// Leaves out a label that would run into the one before.
class TickLabels {
 public:
  void draw(const Canvas& canvas, QPointF tick, QPointF outwards, double value) {
    const TextStyle style{.pixels = 12, .colour = canvas.theme().muted};
    const QString text = short_number(value, 4);
    const QSizeF size(Canvas::text_width(text, style) + 6, 14);
    const QPointF centre = tick + QPointF(outwards.x() * (size.width() / 2 + 6), outwards.y() * 13);
    const QRectF box = centred({centre, centre}, size);
    canvas.line(tick, tick + 4 * outwards, style.colour);
    if (!box.intersects(last_)) canvas.text(last_ = box, text, style);
  }

 private:
  QRectF last_;
};

}  // namespace

Cube::Cube(Canvas& canvas, const QRectF& area, const std::array<CubeAxis, 3>& axes, bool from_high_x) {
  const double yaw = (from_high_x ? -first_yaw : first_yaw) + canvas.viewpoint().turn.x() * radians_per_pixel;
  pitch_ = first_pitch + canvas.viewpoint().turn.y() * radians_per_pixel;
  canvas.turnable(area, {(pitches.min - first_pitch) / radians_per_pixel,
                         (pitches.max - first_pitch) / radians_per_pixel});
  away_ = {static_cast<float>(std::sin(yaw)), static_cast<float>(std::cos(yaw)), 0};
  right_ = {away_.y(), -away_.x(), 0};
  far_ = {recedes_along(0) ? 1.0F : 0.0F, recedes_along(1) ? 1.0F : 0.0F, 0};

  QPolygonF corners;
  for (const float x : {0.0F, 1.0F}) {
    for (const float y : {0.0F, 1.0F}) corners << flattened({x, y, 0}) << flattened({x, y, 1});
  }
  const QRectF outline = corners.boundingRect();
  const bool edge_on = std::min(std::abs(away_.x()), std::abs(away_.y())) < 0.35;
  const QRectF room = area.adjusted(80, 4, -70, edge_on ? -42 : -24);
  const double up = room.height() / outline.height();
  const double across =
      std::min(room.width() / outline.width(), 1.6 * up);  // a wide window may stretch it a little
  to_pixels_.translate(room.center().x(), room.center().y()).scale(across, std::min(up, 1.3 * across));
  to_pixels_.translate(-outline.center().x(), -outline.center().y());

  draw_walls(canvas);
  for (const int axis : {0, 1}) draw_floor_axis(canvas, axis, axes.at(axis));
  draw_height_axis(canvas, axes[2]);
}

QPointF Cube::flattened(QVector3D place) const {
  return {QVector3D::dotProduct(place, right_), -QVector3D::dotProduct(place, away_) * std::sin(pitch_) -
                                                    place.z() * height_over_width * std::cos(pitch_)};
}

QPointF Cube::pixel(QVector3D place) const { return to_pixels_.map(flattened(place)); }

double Cube::lighting(QVector3D normal) const {
  const QVector3D light = (QVector3D(0, 0, 1) - 0.55F * right_ - 0.4F * away_).normalized();
  return std::max(0.0F, QVector3D::dotProduct(normal.z() < 0 ? -normal : normal, light));
}

void Cube::draw_walls(const Canvas& canvas) const {
  canvas.painter().setPen(QPen(canvas.theme().line, canvas.theme().stroke));
  for (const int across : {0, 1, 2}) {
    const int first = (across + 1) % 3;
    const int second = (across + 2) % 3;
    const auto corner = [&](int a, int b) { return pixel(with(with(far_, first, a), second, b)); };
    canvas.painter().setBrush(canvas.theme().tint(canvas.theme().line, across == 2 ? 0.35 : 0.14));
    canvas.painter().drawPolygon(QPolygonF({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}));
  }
}

void Cube::draw_floor_axis(const Canvas& canvas, int axis, const CubeAxis& spec) const {
  const int other = 1 - axis;
  const QVector3D near_side = with(far_, other, 1 - far_[other]);
  QLineF edge(pixel(with(near_side, axis, 0)), pixel(with(near_side, axis, 1)));
  if (edge.dx() < 0) edge = {edge.p2(), edge.p1()};
  QPointF outwards = QPointF(-edge.dy(), edge.dx()) / edge.length();
  if (QPointF::dotProduct(outwards, edge.center() - pixel({0.5, 0.5, 0})) < 0) outwards = -outwards;
  canvas.line(edge.p1(), edge.p2(), canvas.theme().muted);

  TickLabels labels;
  for (const double tick : round_ticks(spec.range.min, spec.range.max)) {
    const QVector3D back = with(far_, axis, share_of(spec, tick));
    const QPointF front = pixel(with(near_side, axis, share_of(spec, tick)));
    canvas.line(front, pixel(back), canvas.theme().line);
    canvas.line(pixel(back), pixel(with(back, 2, 1)), canvas.theme().line);
    labels.draw(canvas, front, outwards, tick);
  }
  QPainter& painter = canvas.painter();
  painter.save();
  painter.translate(edge.center() + outwards * (32 + 20 * std::abs(outwards.x())));
  painter.rotate(-edge.angle());
  canvas.text(centred({}, {240, 18}), spec.label);
  painter.restore();
}

void Cube::draw_height_axis(const Canvas& canvas, const CubeAxis& spec) const {
  std::array ends{with(far_, 0, 1 - far_[0]), with(far_, 1, 1 - far_[1])};
  if (pixel(ends[1]).x() < pixel(ends[0]).x()) std::swap(ends[0], ends[1]);
  const QLineF edge(pixel(ends[0]), pixel(with(ends[0], 2, 1)));
  canvas.line(edge.p1(), edge.p2(), canvas.theme().muted);
  TickLabels labels;
  for (const double tick : round_ticks(spec.range.min, spec.range.max)) {
    const double height = share_of(spec, tick);
    for (const QVector3D end : ends)
      canvas.line(pixel(with(far_, 2, height)), pixel(with(end, 2, height)), canvas.theme().line);
    // The floor's own labels are at the foot.
    if (height * edge.length() > 8) labels.draw(canvas, pixel(with(ends[0], 2, height)), {-1, 0}, tick);
  }
  canvas.upright_text(centred({edge.center() - QPointF(62, 0), QSizeF()}, {18, 230}), spec.label);
}

}  // namespace gx::ui
