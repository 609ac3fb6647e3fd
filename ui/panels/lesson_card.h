#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTextBrowser>

#include "ui/lessons/classroom.h"
#include "ui/widgets/style.h"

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
  QVBoxLayout* page_layout_ = new QVBoxLayout;
  QLabel* title_ = named("step_title", make_widget<QLabel>("title"));
  QTextBrowser* text_ = named("step_text", make_widget<QTextBrowser>("clear"));
  QLabel* source_ = named("step_source", make_widget<QLabel>("muted"));
  QMenu* steps_ = new QMenu(this);
  QPushButton* place_ = make_widget<QPushButton>("link-menu");
  QPushButton* return_ = named("return_to_step", make_widget<QPushButton>("link"));
  QPushButton* previous_ = named("previous_step", new QPushButton(tr("Back")));
  QPushButton* next_ = named("next_step", make_widget<QPushButton>("primary"));
};

}  // namespace gx::ui
