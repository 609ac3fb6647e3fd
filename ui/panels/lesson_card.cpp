#include "ui/panels/lesson_card.h"

#include <QEvent>
#include <QPointer>

namespace gx::ui {

LessonCard::LessonCard(Classroom& classroom) : classroom_(classroom) {
  set_role(*this, "card");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  for (QLabel* label : {title_, source_}) {
    label->setTextFormat(Qt::PlainText);
    label->setIndent(0);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }
  text_->setAccessibleName(tr("The step's text"));
  text_->setOpenLinks(false);
  text_->setFocusPolicy(Qt::TabFocus);
  text_->installEventFilter(this);
  place_->setMenu(steps_);
  place_->setToolTip(tr("Go to a step, or end the lesson"));
  previous_->setToolTip(tr("Page Up"));
  next_->setToolTip(tr("Page Down"));

  // At the foot, the buttons stay in one place however tall the card is.
  auto* foot = new QHBoxLayout;
  foot->setSpacing(8);
  foot->addWidget(source_, 1);
  for (QPushButton* button : {return_, place_, previous_, next_}) foot->addWidget(button);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 7, 12, 6);
  layout->setSpacing(3);
  layout->addLayout(page_layout_, 1);
  layout->addLayout(foot);
  page_layout_->addWidget(title_);
  page_layout_->addWidget(text_, 1);

  connect(previous_, &QPushButton::clicked, &classroom, &Classroom::previous);
  connect(next_, &QPushButton::clicked, &classroom, &Classroom::next_or_end);
  connect(return_, &QPushButton::clicked, &classroom, &Classroom::return_to_step);
  connect(&classroom, &Classroom::teaching_changed, this, &LessonCard::list_steps);
  connect(&classroom, &Classroom::changed, this, &LessonCard::show_page);
}

void LessonCard::list_steps() {
  if (classroom_.lesson() == nullptr) return;
  steps_->clear();
  for (int i = 0; const Step& step : classroom_.lesson()->steps) {
    const QString label = QString("%1.  %2").arg(i + 1).arg(step.title).replace("&", "&&");
    steps_->addAction(label, this, [this, index = i++] { classroom_.enter(index); });
  }
  steps_->addSeparator();
  steps_->addAction(tr("End the lesson"), &classroom_, &Classroom::end);
}

void LessonCard::show_page() {
  if (classroom_.lesson() == nullptr) return;
  page_ = classroom_.page();
  title_->setText(classroom_.step().title);
  const qsizetype number = course_lessons().indexOf(classroom_.lesson()->file.path) + 1;
  place_->setText((number > 0 ? tr("Lesson %1, step ").arg(number) : QString()) +
                  tr("%1 of %2").arg(classroom_.index() + 1).arg(classroom_.lesson()->steps.size()));
  source_->setText(page_.source);
  source_->setToolTip(as_plain_tip(page_.source));
  set_role(*source_, page_.failed ? "bad" : "muted");
  return_->setText(page_.return_label);
  return_->setVisible(!page_.return_label.isEmpty());
  previous_->setEnabled(classroom_.index() > 0 || classroom_.step().frame);
  next_->setText(page_.next_label);
  fit_text();
}

bool LessonCard::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::FontChange) shown_ = {};  // the widget hands its font on to the document
  if (isVisible() && (event->type() == QEvent::FontChange || event->type() == QEvent::Resize ||
                      event->type() == QEvent::StyleChange))
    QMetaObject::invokeMethod(this, &LessonCard::fit_text, Qt::QueuedConnection);
  return false;
}

// A long text shrinks a little before it has to scroll.
void LessonCard::fit_text() {
  if (classroom_.lesson() == nullptr) return;
  // Text alone fills the window like a slide, in lines that are short enough to follow.
  const bool is_slide = classroom_.covering() && classroom_.step().is_text_alone();
  const int side = is_slide ? width() / 9 : 0;
  page_layout_->setContentsMargins(side, is_slide ? height() / 25 : 0, side, 0);
  const double roomy =
      is_slide ? std::min(width() / 58.0, height() / 24.0) : std::min(width() / 64.0, height() / 8.7);
  const auto largest = static_cast<int>(std::max(16 * current_zoom(), roomy));
  title_->setStyleSheet(is_slide ? QString("font-size: %1px; padding-bottom: 10px").arg(largest * 7 / 5)
                                 : QString());
  const Prose prose{page_.markdown,        page_.findings,         largest,
                    largest * 3 / 4,       text_->size(),          current_theme().accent,
                    current_theme().muted, classroom_.step().lab()};
  if (std::exchange(shown_, prose) == prose) return;
  const QPointer<QTextDocument> old = text_->document();
  QTextDocument* document = prose.lay_out().release();
  document->setParent(text_);
  text_->setDocument(document);
  delete old;
}

}  // namespace gx::ui
