#include "ui/drawing/figure.h"
#include "ui/labs/primitives/cub_snippet.h"

namespace gx::ui {
namespace {

void draw_snippet(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  const QStringList lines = cub_snippet(result);
  double widest = 1;
  for (const QString& line : lines)
    widest = std::max(widest, Canvas::text_width(line, {.pixels = 100, .code = true}) / 100);
  const double line_height = std::min(32.0, (area.height() - 20) / static_cast<double>(lines.size()));
  const int pixels =
      std::max(6, static_cast<int>(std::min(line_height * 0.66, (area.width() - 44) / widest)));

  area.setHeight(line_height * static_cast<double>(lines.size()) + 20);
  canvas.box(area, theme.window, 8);
  canvas.tip(area,
             "The shortest call that solves this problem.\nThe Source tab has the code that ran, with its "
             "bounds checks.");
  area.adjust(16, 10, -4, 0);
  for (const QString& line : lines) {
    QRectF row = take_top(area, line_height);
    const QString code = line.section("//", 0, 0);
    const bool is_call = code.startsWith("cub::") || code.contains("collective.");
    const TextStyle style{
        .pixels = pixels, .colour = is_call ? theme.accent : theme.text, .align = align_left, .code = true};
    canvas.text(row, code, style);
    take_left(row, Canvas::text_width(code, style));
    canvas.text(row, line.mid(code.size()),
                {.pixels = pixels,
                 .colour = line.contains("asked for") ? theme.good : theme.muted,
                 .align = align_left,
                 .code = true});
  }
}

QString snippet_caption(const Result& result) {
  if (is_device_wide(result)) {
    return "A device-wide routine is called twice, because CUB never allocates memory itself.";
  }
  return "At block and warp scope CUB is a class that you use inside your own kernel.";
}

}  // namespace

View cub_view() {
  return {.name = "cub",
          .label = "CUB call",
          .caption = snippet_caption,
          .draw = draw_snippet,
          .origin = "Written from the settings, and not from a run"};
}

}  // namespace gx::ui
