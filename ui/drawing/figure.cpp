#include "ui/drawing/figure.h"

#include "compute/core/far_elements.h"
#include "compute/core/text.h"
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

/// A line that is too long is cut short on the screen, which can be widened. In a file it wraps.
void draw_title(const Canvas& canvas, QRectF& area, const QString& title, Framing framing) {
  const TextStyle style{.pixels = 17, .align = align_left, .bold = true};
  if (framing != Framing::standalone) return canvas.text(take_top(area, 26), title, style);
  canvas.paragraph(take_top(area, Canvas::paragraph_height(area.width(), title, style) + 5), title, style);
}

void draw_heading(const Canvas& canvas, QRectF& area, const Figure& figure, Framing framing) {
  const double top = area.top();
  if (!figure.title.isEmpty()) draw_title(canvas, area, figure.title, framing);
  const bool warns = !figure.warning.isEmpty();
  const TextStyle style{.colour = warns ? canvas.theme().bad : canvas.theme().muted,
                        .align = Qt::AlignLeft | Qt::AlignTop,
                        .bold = warns};
  const QString text = warns                            ? figure.warning
                       : framing == Framing::standalone ? figure.caption
                       : framing == Framing::headed     ? figure.caption_on_screen()
                                                        : QString();
  if (!text.isEmpty())
    canvas.paragraph(take_top(area, Canvas::paragraph_height(area.width(), text, style) + 6), text, style);
  if (area.top() > top) take_top(area, 4);
}

void draw_origin(const Canvas& canvas, QRectF& area, const QString& origin) {
  const TextStyle style{.pixels = 12, .colour = canvas.theme().muted, .align = align_left};
  const double height = Canvas::paragraph_height(area.width(), origin, style);
  canvas.paragraph(take_bottom(area, height + 12).adjusted(0, 12, 0, 0), origin, style);
}

/// The device, the kernels whose results a view draws, and how those did.
QString origin_of(const View& view, const Result& result) {
  if (view.origin != nullptr) return view.origin;
  std::vector<std::string> kernels;
  // A single further run is drawn beside the run itself, and more take its place.
  const bool draws_the_run =
      !view.extras.measured && view.extras.plan.empty() && view.extras.variants.size() <= 1;
  if (draws_the_run) kernels.push_back(result.record.kernel.name);
  for (const Variant& variant : result.variants) {
    if (variant.result && std::ranges::count(kernels, variant.result->record.kernel.name) == 0)
      kernels.push_back(variant.result->record.kernel.name);
  }
  QStringList parts{qt(result.record.device.title())};
  if (kernels.empty()) return parts.front();
  parts << qt((kernels.size() > 1 ? "kernels " : "kernel ") + listed(kernels, "and"));
  const Verdict& verdict = result.record.verdict;
  const QString objection = objection_to(result, {&view, 1});
  const QString success = draws_the_run ? qt(verdict.summary()) : "Each result passed its check";
  parts << (!verdict.passed ? qt(verdict.summary()) : objection.isEmpty() ? success : objection);
  return parts.join(QStringLiteral("  ·  "));
}

}  // namespace

QString objection_to(const Result& result, std::span<const View> views) {
  for (const Variant& variant : result.variants) {
    if (variant.result && !variant.result->record.verdict.passed)
      return qt(variant.result->record.kernel.name + ": " + variant.result->record.verdict.summary());
  }
  for (const View& view : views) {
    if (QString objection = view.objection ? view.objection(result) : QString(); !objection.isEmpty())
      return objection;
  }
  return {};
}

Figure notice_figure(const QString& text) {
  return {.draw = [text](Canvas& canvas, QRectF area) { canvas.notice(area, text); }};
}

void paint_figure(Canvas& canvas, QSizeF size, const Figure& figure, Framing framing) {
  const Theme& theme = canvas.theme();
  QRectF area({0, 0}, size);
  if (framing == Framing::standalone) canvas.painter().fillRect(area, theme.surface);
  area.adjust(16, 6, -16, -8);
  if (framing == Framing::standalone) {
    if (!figure.title.isEmpty()) area.adjust(12, 12, -12, -2);
    if (!figure.origin.isEmpty()) draw_origin(canvas, area, figure.origin);
  }
  if (framing != Framing::bare) draw_heading(canvas, area, figure, framing);
  if (figure.draw && area.height() > 20 && area.width() > 20) figure.draw(canvas, area);

  if (framing == Framing::bare || framing == Framing::standalone) return;
  const QString hint = hint_for(canvas);
  const TextStyle style{.pixels = 11, .colour = theme.muted, .align = align_right};
  const double room = size.width() - 48 - Canvas::text_width(figure.title, {.pixels = 17, .bold = true});
  if (room > Canvas::text_width(hint, style)) canvas.text({16, 6, size.width() - 32, 26}, hint, style);
}

Figure View::figure(const SharedResult& result) const try {
  if (!draw) return {};  // it is only for whole programs, and the last result stays until one has run
  const Record& record = result->record;
  const auto notice = [&](const QString& text) {
    return Figure{.title = qt(record.title), .draw = notice_figure(text).draw};
  };
  if (extras.measured && result->simulation)
    return notice("This view compares times, and the simulator has none. Choose another device.");
  if (lacks_extras(*result)) return notice("This view needs another run.");
  const Finding* error = result->simulation ? result->simulation->first_error() : nullptr;
  QString said;
  Rehearsal::perfect([&] { said = caption(*result); });
  return {.title = title != nullptr ? title : qt(record.title),
          .caption = said,
          .hint = hint ? hint(*result) : QString(),
          .origin = origin_of(*this, *result),
          .warning = record.verdict.passed
                         ? QString()
                         : "✗ " + (error != nullptr ? brief_text(*error) : qt(record.verdict.summary())),
          .draw = [result, draw = draw](Canvas& canvas, QRectF area) { draw(canvas, area, *result); },
          .frames = frames ? frames(*result) : 0,
          .follows_pointer = follows_pointer,
          .is_far = record.device.id.is_remote()};
} catch (const LinkLost&) {
  return {.title = qt(result->record.title),
          .draw = [loss = std::current_exception()](Canvas&, QRectF) { std::rethrow_exception(loss); },
          .is_far = true};
}

}  // namespace gx::ui
