#pragma once

#include <QLineEdit>

namespace gx::ui {

/// A field over a part of a figure. Enter or a click elsewhere submits it, Escape drops it, and then it is
/// gone.
class InlineField : public QLineEdit {
  Q_OBJECT

 public:
  InlineField(QWidget* parent, const QRectF& area, const QString& text);

  bool event(QEvent* event) override;

 signals:
  void submitted(const QString& text);

 private:
  void finish(bool submit);

  bool finished_ = false;
};

}  // namespace gx::ui
