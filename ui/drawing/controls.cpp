#include "ui/drawing/controls.h"

namespace gx::ui {
namespace {

QRectF take_room(QRectF& row, const QString& label) {
  return take_left(row, Canvas::text_width(label, {.pixels = 12}) + 22).adjusted(0, 1, -4, -1);
}

}  // namespace

Index draw_choices(Canvas& canvas, QRectF& row, const QStringList& labels, Index initial) {
  const Theme& theme = canvas.theme();
  const Index chosen = std::min<Index>(canvas.viewpoint().choice.value_or(initial), labels.size() - 1);
  for (Index i = 0; i < labels.size(); ++i) {
    if (i != chosen && !canvas.viewpoint().on_screen) continue;
    const QRectF box = take_room(row, labels[i]);
    canvas.box(box, i == chosen ? theme.tint(theme.accent, 0.18) : QColor(), 5,
               i == chosen ? theme.accent : theme.line);
    canvas.text(box, labels[i], {.pixels = 12, .colour = i == chosen ? theme.text : theme.muted});
    canvas.on_click(box, Choose{i});
  }
  return chosen;
}

void draw_step_button(Canvas& canvas, QRectF& row, const QString& label, const QString& tip,
                      const std::optional<Action>& action) {
  if (!canvas.viewpoint().on_screen) return;
  const Theme& theme = canvas.theme();
  const QRectF box = take_room(row, label);
  canvas.box(box, {}, 5, action ? theme.accent : theme.line);
  canvas.text(box, label, {.pixels = 12, .colour = action ? theme.accent : theme.muted});
  canvas.tip(box, tip);
  if (action) canvas.on_click(box, *action);
}

void draw_button(Canvas& canvas, QRectF& row, const QString& label, const Action& action) {
  if (!canvas.viewpoint().on_screen) return;
  const QRectF box = take_room(row, label);
  canvas.box(box, canvas.theme().accent, 5);
  canvas.text(box, label, {.pixels = 12, .colour = canvas.theme().surface});
  canvas.on_click(box, action);
}

}  // namespace gx::ui
