#pragma once

#include <QFrame>

#include "ui/lessons/classroom.h"

class QLabel;
class QMenu;
class QPushButton;
class QTextBrowser;

namespace gx::ui {

/// Under the picture: a step's text, where its numbers come from, and the way on.
class LessonCard : public QFrame {
  Q_OBJECT

 public:
  explicit LessonCard(Classroom& classroom);

  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void list_steps();
  void show_page();
  void fit_text();

  Classroom& classroom_;
  LessonPage page_;
  Prose shown_;
  QLabel* title_;
  QTextBrowser* text_;
  QLabel* source_;
  QMenu* steps_;
  QPushButton* place_;
  QPushButton* return_;
  QPushButton* previous_;
  QPushButton* next_;
};

}  // namespace gx::ui
