#include "ui/drawing/figure.h"

#include "ui/drawing/finding_text.h"

namespace gx::ui {
namespace {

QString hint_for(const Canvas& canvas) {
  const auto far_to_zoom = [](const Hotspots::Zoomable& part) {
    return std::min(part.smallest.width(), part.smallest.height()) < 0.15;
  };
  if (!canvas.hotspots().turnable.isEmpty()) return "Drag to turn";
  if (std::ranges::none_of(canvas.hotspots().zoomables, far_to_zoom)) return {};
  return canvas.viewpoint().zoom.empty() ? "Scroll to zoom" : "Drag to pan, double-click for all";
}

}  // namespace

Figure notice_figure(const QString& text) {
  return {.draw = [text](Canvas& canvas, QRectF area) { canvas.notice(area, text); }};
}

void paint_figure(Canvas& canvas, QSizeF size, const Figure& figure, Framing framing) {
  const Theme& theme = canvas.theme();
  QRectF area({0, 0}, size);
  if (framing == Framing::standalone) {
    canvas.painter().fillRect(area, theme.surface);
    area.adjust(12, 12, -12, -4);
    canvas.text(take_bottom(area, 26).adjusted(16, 0, -16, 0), figure.origin,
                {.pixels = 12, .colour = theme.muted, .align = align_left});
  }
  area.adjust(16, 6, -16, -8);
  if (framing != Framing::bare && !figure.title.isEmpty()) {
    canvas.text(take_top(area, 26), figure.title, {.pixels = 17, .align = align_left, .bold = true});
    const Qt::Alignment top_left = Qt::AlignLeft | Qt::AlignTop;
    const TextStyle style{.colour = figure.warning.isEmpty() ? theme.muted : theme.bad,
                          .align = top_left,
                          .bold = !figure.warning.isEmpty()};
    const QString& text = figure.warning.isEmpty() ? figure.caption : figure.warning;
    if (framing != Framing::titled || !figure.warning.isEmpty())
      canvas.paragraph(take_top(area, Canvas::paragraph_height(area.width(), text, style) + 6), text, style);
    take_top(area, 4);
  }
  if (figure.draw && area.height() > 20 && area.width() > 20) figure.draw(canvas, area);

  if (framing == Framing::bare || framing == Framing::standalone) return;
  const QString hint = hint_for(canvas);
  const TextStyle style{.pixels = 11, .colour = theme.muted, .align = align_right};
  const double room = size.width() - 48 - Canvas::text_width(figure.title, {.pixels = 17, .bold = true});
  if (room > Canvas::text_width(hint, style)) canvas.text({16, 6, size.width() - 32, 26}, hint, style);
}

Figure View::figure(const SharedResult& result) const {
  const Record& record = result->record;
  const auto notice = [&](const QString& text) {
    return Figure{.title = qt(record.title), .draw = notice_figure(text).draw};
  };
  if (extras.measured && result->simulation)
    return notice("This view compares times, and the simulator has none. Choose another device.");
  if (lacks_extras(*result)) return notice("This view needs another run.");
  const Finding* error = result->simulation ? result->simulation->first_error() : nullptr;
  return {.title = title != nullptr ? title : qt(record.title),
          .caption = caption(*result),
          .origin = qt(record.device.title() + "  ·  kernel " + record.kernel.name + "  ·  " +
                       record.verdict.summary()),
          .warning = record.verdict.passed
                         ? QString()
                         : "✗ " + (error != nullptr ? brief_text(*error) : qt(record.verdict.summary())),
          .draw = [result, draw = draw](Canvas& canvas, QRectF area) { draw(canvas, area, *result); },
          .frames = frames ? frames(*result) : 0,
          .follows_pointer = follows_pointer};
}

}  // namespace gx::ui
