#pragma once

#include <QFrame>

#include "ui/lessons/prose.h"

class QLabel;
class QMenu;
class QPushButton;
class QTextBrowser;

namespace gx::ui {

/// Under the picture: a step's text, where its numbers come from, and the way on.
class LessonCard : public QFrame {
  Q_OBJECT

 public:
  struct Page {
    QString title;
    /// "3 of 9"
    QString place;
    QString markdown;
    Findings findings;
    /// Where the numbers come from, or why there are none.
    QString source;
    bool failed = false;
    /// The window shows something other than the step.
    bool strayed = false;
    bool has_previous = false;
    QString next_label;
  };

  LessonCard();

  void set_steps(const QStringList& titles);
  void show_page(Page page);
  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void previous_wanted();
  void next_wanted();
  void step_wanted(int index);
  void return_wanted();
  void end_wanted();

 private:
  void fit_text();

  Page page_;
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
