#include "ui/charts/map_axes.h"

#include <set>

namespace gx::ui {
namespace {

/// As many of the labels along one side as fit.
void draw_ticks(const Canvas& canvas, const QRectF& strip, const Side& side, Span shown, bool across) {
  const TextStyle style{
      .pixels = 11, .colour = canvas.theme().muted, .align = across ? Qt::AlignCenter : align_right};
  const double step = (across ? strip.width() : strip.height()) / static_cast<double>(shown.count);
  const double needed = across ? std::max(Canvas::text_width(side.text_at(shown.end() - 1), style),
                                          Canvas::text_width(side.text_at(shown.first), style)) +
                                     12
                               : 14;
  const auto stride = static_cast<Index>(std::ceil(needed / step));
  for (Index i = 0; i < shown.count; i += stride) {
    const double middle = (static_cast<double>(i) + 0.5) * step;
    const double room = step * static_cast<double>(stride);
    const QRectF box = across ? QRectF(strip.left() + middle - room / 2, strip.top(), room, strip.height())
                              : QRectF(strip.left(), strip.bottom() - middle - 7, strip.width() - 4, 14);
    canvas.text(box, side.text_at(shown.first + i), style);
  }
}

}  // namespace

Side::Side(ParameterSpec spec, const Records& records) : parameter(std::move(spec)) {
  std::set<double> found;
  for (const SharedRecord& record : records) {
    if (const double position = position_of(*record, parameter); std::isfinite(position))
      found.insert(position);
  }
  positions.assign(found.begin(), found.end());
}

void draw_map_axes(const Canvas& canvas, QRectF& area, const Side& x, const Side& y) {
  const QRectF foot = take_bottom(area, 34);
  canvas.upright_text(take_left(area, 18), axis_label(y.parameter), {.pixels = 12});
  double tick_width = 0;
  for (Index row = 0; row < y.count(); row += 1 + y.count() / 20)
    tick_width = std::max(tick_width, Canvas::text_width(y.text_at(y.count() - 1 - row), {.pixels = 11}));
  const QRectF ticks = take_left(area, tick_width + 10);
  if (area.isEmpty()) return;
  const VisibleCells from_top = canvas.visible(0, y.count(), x.count());
  draw_ticks(canvas, ticks, y, {y.count() - from_top.rows.end(), from_top.rows.count}, false);
  draw_ticks(canvas, {area.left(), foot.top(), area.width(), 17}, x, from_top.columns, true);
  canvas.text({area.left(), foot.top() + 17, area.width(), 17}, axis_label(x.parameter), {.pixels = 12});
}

}  // namespace gx::ui
