#include "ui/widgets/inline_field.h"

#include <QKeyEvent>

#include "ui/drawing/canvas.h"

namespace gx::ui {

InlineField::InlineField(QWidget* parent, const QRectF& area, const QString& text) : QLineEdit(text, parent) {
  setAlignment(Qt::AlignCenter);
  setGeometry(
      centred(area, area.size().expandedTo({fontMetrics().horizontalAdvance(text) + 44.0, 28})).toRect());
  show();
  selectAll();
  setFocus();
  connect(this, &QLineEdit::returnPressed, this, [this] { finish(true); });
}

bool InlineField::event(QEvent* event) {
  const auto* key = dynamic_cast<QKeyEvent*>(event);
  if (key != nullptr && key->key() == Qt::Key_Escape) {
    event->accept();  // before Stop's shortcut can
    if (event->type() == QEvent::KeyPress) finish(false);
    return true;
  }
  const auto* focus = dynamic_cast<QFocusEvent*>(event);
  if (focus != nullptr && focus->lostFocus() && focus->reason() != Qt::PopupFocusReason) finish(true);
  return QLineEdit::event(event);
}

void InlineField::finish(bool submit) {
  if (std::exchange(finished_, true)) return;
  if (submit && isModified() && !text().trimmed().isEmpty()) emit submitted(text().trimmed());
  parentWidget()->setFocus();
  deleteLater();
}

}  // namespace gx::ui
