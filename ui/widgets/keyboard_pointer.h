#pragma once

#include <QEvent>
#include <QWidget>

class QKeyEvent;

namespace gx::ui {

class FigureWidget;

/// A ring that the keys move over a figure, and that does there all that the mouse does.
class KeyboardPointer : public QWidget {
 public:
  explicit KeyboardPointer(FigureWidget& figure);

  /// The keys, and what they do.
  static std::vector<std::pair<QString, QString>> help();

  bool eventFilter(QObject* watched, QEvent* event) override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  bool press(const QKeyEvent& key);
  void point_at(QPointF point);
  void jump(int direction);
  void send(QEvent::Type type, QPointF point, Qt::MouseButtons held);

  FigureWidget& figure_;
  QPointF point_;
};

}  // namespace gx::ui
