#include <QPainterPath>

#include <cmath>
#include <numbers>

#include "compute/core/text.h"
#include "compute/labs/ldpc/transport_problem.h"
#include "ui/drawing/controls.h"
#include "ui/labs/ldpc/parts.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::TransportProblem;

/// The buffer runs clockwise from the top.
struct Ring {
  QPointF centre;
  double radius;
  int bits;

  [[nodiscard]] QPointF point(double place, double out) const {
    const double angle = 2 * std::numbers::pi * place / bits;
    return centre + QPointF(std::sin(angle), -std::cos(angle)) * (radius + out);
  }
  [[nodiscard]] int place_at(QPointF point) const {
    const double turns = std::atan2(point.x() - centre.x(), centre.y() - point.y()) / (2 * std::numbers::pi);
    return static_cast<int>((turns + 1) * bits) % bits;
  }
  void arc(const Canvas& canvas, int begin, int end, double out, const QColor& colour, double width) const {
    const QRectF circle = centred({centre, QSizeF()}, QSizeF(2, 2) * (radius + out));
    const double angle = 90 - 360.0 * begin / bits;
    QPainterPath path;
    path.arcMoveTo(circle, angle);
    path.arcTo(circle, angle, -360.0 * (end - begin) / bits);
    canvas.painter().strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
  }
};

/// Calls draw(begin, end, value) for each run of places that have one value.
void for_each_run(int bits, const auto& value_at, const auto& draw) {
  for (int begin = 0, end = 1; end <= bits; ++end) {
    if (end == bits || value_at(end) != value_at(begin))
      draw(std::exchange(begin, end), end, value_at(end - 1));
  }
}

std::vector<int> times_sent(const ldpc::RateMatching& matching) {
  const int round = matching.codeword_bits - matching.fillers;
  std::vector<int> times(matching.codeword_bits);
  for (int i = 0; i < std::min(round, matching.short_length); ++i)
    times[selected_place(matching, i)] = static_cast<int>(divide_up(matching.short_length - i, round));
  return times;
}

void draw_summary(Canvas& canvas, QRectF area, const TransportProblem& problem,
                  const std::vector<int>& times) {
  const ldpc::RateMatching& matching = problem.matching;
  const auto sent = [](auto begin, auto end) {
    return format_count(static_cast<double>(std::count_if(begin, end, [](int each) { return each > 0; })));
  };
  const auto parity = times.begin() + matching.first_filler + matching.fillers;
  area = centred(area, {area.width(), 190});
  canvas.text(take_top(area, 30), qt("The first block sends " + counted(matching.short_length, "bit")),
              {.pixels = 16, .align = align_left, .bold = true});
  for (const std::string& line :
       {"Starting at bit " + format_count(problem.start_of(problem.rv)) + " of " +
            format_count(matching.codeword_bits),
        sent(times.begin(), parity) + " of " + counted(matching.first_filler, "message bit"),
        sent(parity, times.end()) + " of " + counted(static_cast<double>(times.end() - parity), "parity bit"),
        std::ranges::max(times) > 1
            ? "It wraps, so some go " +
                  (std::ranges::max(times) == 2 ? "twice" : counted(std::ranges::max(times), "time"))
            : "No bit goes twice"}) {
    canvas.text(take_top(area, 26), qt(line), {.pixels = 14, .align = align_left});
  }
  QRectF buttons = take_bottom(area, 26);
  for (int version = 0; version < 4; ++version) {
    if (version != problem.rv)
      draw_button(canvas, buttons, QString("Try rv %1").arg(version),
                  Change{{{"rv", std::to_string(version)}}});
  }
}

void draw_buffer(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<TransportProblem>();
  const Theme& theme = canvas.theme();
  const int bits = problem.matching.codeword_bits;
  const std::vector<int> times = times_sent(problem.matching);
  const auto part_at = [&problem](int place) {
    return part_of(problem.code, place + Index{2} * problem.code.zc, problem.plan.fillers());
  };
  draw_parts_key(canvas, area, problem.code, problem.plan.fillers());
  draw_summary(canvas, take_right(area, area.width() * 0.42), problem, times);

  const Ring ring{area.center(), std::min(area.width(), area.height()) / 2 - 48, bits};
  for_each_run(bits, part_at, [&](int begin, int end, Part part) {
    ring.arc(canvas, begin, end, 0, colour_of(theme, part), 26);
  });
  for_each_run(
      bits, [&](int place) { return times[place]; },
      [&](int begin, int end, int count) {
        for (int lap = 0; lap < std::min(count, 4); ++lap)
          ring.arc(canvas, begin, end, -22 - 8 * lap, theme.text, 5);
      });
  canvas.text(centred(area, {ring.radius, 20}), "Inner line: sent", {.pixels = 12, .colour = theme.muted});
  for (int version = 0; version < 4; ++version) {
    const bool in_use = version == problem.rv;
    const int start = problem.start_of(version);
    canvas.line(ring.point(start, in_use ? -25 : -13), ring.point(start, 22), theme.text, in_use ? 3 : 1);
    canvas.text(centred({ring.point(start, 37), QSizeF()}, {44, 20}), QString("rv %1").arg(version),
                {.pixels = 14, .colour = in_use ? theme.text : theme.muted, .bold = in_use});
  }
  canvas.tip(centred(area, QSizeF(2, 2) * (ring.radius + 14)), [=](QPointF point) {
    const int place = ring.place_at(point);
    return qformat("Bit {} of the buffer\n{}, sent {}", place, name_of(part_at(place)),
                   counted(times[place], "time"));
  });
}

}  // namespace

View buffer_view() {
  return {
      "buffer", "Circular buffer",
      fixed_caption("The codeword, less its punctured bits, is read as a ring from the redundancy version's "
                    "start. Fillers are skipped."),
      draw_buffer};
}

}  // namespace gx::ui
