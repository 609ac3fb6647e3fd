// The circular buffer of a transport block's first code block.
#pragma once

#include "compute/labs/ldpc/transport_block.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

/// The buffer runs clockwise from the top. `out` is a distance outwards from its middle line.
struct Ring {
  QPointF centre;
  double radius;
  int bits;

  [[nodiscard]] QPointF point(double place, double out) const;
  void arc(const Canvas& canvas, int begin, int end, double out, const QColor& colour, double width) const;
};

/// Calls draw(begin, end, value) for each run of places that have one value.
void for_each_run(int bits, const auto& value_at, const auto& draw) {
  for (int begin = 0, end = 1; end <= bits; ++end) {
    if (end == bits || value_at(end) != value_at(begin))
      draw(std::exchange(begin, end), end, value_at(end - 1));
  }
}

/// For each place, how often it is among the first `count` bits that are selected.
std::vector<int> times_sent(const ldpc::RateMatching& matching, int count);

/// Draws its parts and where the redundancy versions start, with those `in_use` stressed.
Ring draw_ring(Canvas& canvas, const QRectF& area, const ldpc::TransportBlock& transport,
               const std::vector<int>& in_use, const std::vector<int>& times);

}  // namespace gx::ui
