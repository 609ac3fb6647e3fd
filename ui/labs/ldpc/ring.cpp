#include "ui/labs/ldpc/ring.h"

#include <QPainterPath>

#include <cmath>
#include <numbers>

#include "compute/core/text.h"
#include "ui/drawing/qformat.h"
#include "ui/labs/ldpc/parts.h"

namespace gx::ui {

QPointF Ring::point(double place, double out) const {
  const double angle = 2 * std::numbers::pi * place / bits;
  return centre + QPointF(std::sin(angle), -std::cos(angle)) * (radius + out);
}

void Ring::arc(const Canvas& canvas, int begin, int end, double out, const QColor& colour,
               double width) const {
  const QRectF circle = centred({centre, QSizeF()}, QSizeF(2, 2) * (radius + out));
  const double angle = 90 - 360.0 * begin / bits;
  QPainterPath path;
  path.arcMoveTo(circle, angle);
  path.arcTo(circle, angle, -360.0 * (end - begin) / bits);
  canvas.painter().strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
}

std::vector<int> times_sent(const ldpc::RateMatching& matching, int count) {
  const int round = matching.buffer_bits - matching.fillers;
  std::vector<int> times(matching.buffer_bits);
  for (int i = 0; i < std::min(round, count); ++i)
    times[selected_place(matching, i)] = static_cast<int>(divide_up(count - i, round));
  return times;
}

Ring draw_ring(Canvas& canvas, const QRectF& area, const ldpc::TransportBlock& transport,
               const std::vector<int>& in_use, const std::vector<int>& times) {
  const Theme& theme = canvas.theme();
  const Ring ring{area.center(), std::min(area.width(), area.height()) / 2 - 48, transport.buffer_bits};
  const auto part_at = [&transport](int place) {
    return part_of(transport.code, place + Index{2} * transport.code.zc, transport.plan.fillers());
  };
  for_each_run(ring.bits, part_at, [&](int begin, int end, Part part) {
    ring.arc(canvas, begin, end, 0, colour_of(theme, part), 26);
  });
  for (int version = 0; version < 4; ++version) {
    const bool used = std::ranges::count(in_use, version) > 0;
    const int start = transport.start_of(version);
    canvas.line(ring.point(start, used ? -25 : -13), ring.point(start, 22), theme.text, used ? 3 : 1);
    canvas.text(centred({ring.point(start, 37), QSizeF()}, {44, 20}), QString("rv %1").arg(version),
                {.pixels = 14, .colour = used ? theme.text : theme.muted, .bold = used});
  }
  canvas.tip(centred(area, QSizeF(2, 2) * (ring.radius + 14)), [=](QPointF point) {
    const double turns =
        std::atan2(point.x() - ring.centre.x(), ring.centre.y() - point.y()) / (2 * std::numbers::pi);
    const int place = static_cast<int>((turns + 1) * ring.bits) % ring.bits;
    return qformat("Bit {} of the buffer\n{}, sent {}", place, name_of(part_at(place)),
                   counted(times[place], "time"));
  });
  return ring;
}

}  // namespace gx::ui
