#include "ui/widgets/keyboard_pointer.h"

#include <QCoreApplication>
#include <QKeyEvent>

#include "ui/widgets/figure_widget.h"
#include "ui/widgets/style.h"

namespace gx::ui {

KeyboardPointer::KeyboardPointer(FigureWidget& figure) : QWidget(&figure), figure_(figure) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  resize(24, 24);
  hide();
  figure.installEventFilter(this);
}

std::vector<std::pair<QString, QString>> KeyboardPointer::help() {
  return {{tr("Arrows"), tr("Move the pointer, and with Shift finely")},
          {"N, P", tr("Go to the next or previous button")},
          {tr("Enter, Space"), tr("Click")},
          {"+, −, 0", tr("Zoom in, zoom out, and show all")},
          {tr("Ctrl+Arrows"), tr("Pan or turn")}};
}

bool KeyboardPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::KeyPress) return figure_.hasFocus() && press(dynamic_cast<QKeyEvent&>(*event));
  if (event->type() == QEvent::FocusOut && isVisible())
    QCoreApplication::postEvent(&figure_, new QEvent(QEvent::Leave));
  if (event->type() == QEvent::FocusOut || (event->type() == QEvent::MouseMove && event->spontaneous()))
    hide();
  if (event->type() != QEvent::FocusIn) return false;
  const Qt::FocusReason reason = dynamic_cast<QFocusEvent&>(*event).reason();
  if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) point_at(point_);
  return false;
}

void KeyboardPointer::paintEvent(QPaintEvent* /*event*/) {
  const Canvas canvas(*this, current_theme(), {});
  for (const auto& [colour, width] : {std::pair(current_theme().surface, 5), {current_theme().text, 2}}) {
    canvas.painter().setPen(QPen(colour, width));
    canvas.painter().drawEllipse(rect().adjusted(3, 3, -3, -3));
  }
}

bool KeyboardPointer::press(const QKeyEvent& key) {
  static const std::map<int, QPointF> arrows{
      {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
  const auto click = [this](QPointF moved) {
    point_at(point_);
    send(QEvent::MouseButtonPress, point_, Qt::LeftButton);
    if (!moved.isNull()) send(QEvent::MouseMove, point_ + moved, Qt::LeftButton);
    send(QEvent::MouseButtonRelease, point_ + moved, Qt::NoButton);
  };
  const int code = key.key();
  if (arrows.contains(code) && key.modifiers().testFlag(Qt::ControlModifier)) {
    click(arrows.at(code) * 40);
  } else if (arrows.contains(code)) {
    point_at(point_ + arrows.at(code) * (key.modifiers().testFlag(Qt::ShiftModifier) ? 2 : 16));
  } else if (code == Qt::Key_Return || code == Qt::Key_Enter || code == Qt::Key_Space) {
    click({});
  } else if (code == Qt::Key_N || code == Qt::Key_P) {
    jump(code == Qt::Key_N ? 1 : -1);
  } else if (code == Qt::Key_Plus || code == Qt::Key_Equal || code == Qt::Key_Minus) {
    point_at(point_);
    QWheelEvent turn(point_, figure_.mapToGlobal(point_), {}, {0, code == Qt::Key_Minus ? -120 : 120}, {}, {},
                     Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&figure_, &turn);
  } else if (code == Qt::Key_0) {
    send(QEvent::MouseButtonDblClick, point_, Qt::NoButton);
  } else {
    return false;
  }
  return true;
}

void KeyboardPointer::point_at(QPointF point) {
  if (point_.isNull()) point += figure_.rect().center();
  point_ = {std::clamp(point.x(), 1.0, std::max(1.0, figure_.width() - 1.0)),
            std::clamp(point.y(), 1.0, std::max(1.0, figure_.height() - 1.0))};
  move(point_.toPoint() - QPoint(width(), height()) / 2);
  show();
  send(QEvent::MouseMove, point_, Qt::NoButton);
}

void KeyboardPointer::jump(int direction) {
  std::vector<QRectF> areas = figure_.click_areas();
  if (areas.empty()) return;
  if (direction < 0) std::ranges::reverse(areas);
  const auto here = std::ranges::find(areas, point_, &QRectF::center);
  point_ = (here == areas.end() || here + 1 == areas.end() ? areas.front() : here[1]).center();
  point_at(point_);
}

void KeyboardPointer::send(QEvent::Type type, QPointF point, Qt::MouseButtons held) {
  QMouseEvent event(type, point, figure_.mapToGlobal(point),
                    type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held, {});
  QCoreApplication::sendEvent(&figure_, &event);
}

}  // namespace gx::ui
