#include "ui/panels/lesson_card.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPointer>

namespace gx::ui {

LessonCard::LessonCard(Classroom& classroom) : classroom_(classroom) {
  set_role(*this, "card");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  for (QLabel* label : {title_, source_}) {
    label->setTextFormat(Qt::PlainText);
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

  auto* heading = new QHBoxLayout;
  heading->addWidget(title_, 1);
  for (QPushButton* button : {place_, previous_, next_}) heading->addWidget(button);
  auto* foot = new QHBoxLayout;
  foot->addWidget(source_, 1);
  foot->addWidget(return_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 7, 12, 5);
  layout->setSpacing(3);
  layout->addLayout(heading);
  layout->addWidget(text_, 1);
  layout->addLayout(foot);
  heading->setSpacing(8);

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
  place_->setText(tr("%1 of %2").arg(classroom_.index() + 1).arg(classroom_.lesson()->steps.size()));
  source_->setText(page_.source);
  source_->setToolTip(as_plain_tip(page_.source));
  set_role(*source_, page_.failed ? "bad" : "muted");
  return_->setVisible(page_.strayed);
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
  const auto largest =
      static_cast<int>(std::max(16 * current_zoom(), std::min(text_->width() / 64.0, height() / 11.0)));
  const Prose prose{page_.markdown,         page_.findings,       largest, largest * 3 / 4, text_->size(),
                    current_theme().accent, current_theme().muted};
  if (std::exchange(shown_, prose) == prose) return;
  const QPointer<QTextDocument> old = text_->document();
  QTextDocument* document = prose.lay_out().release();
  document->setParent(text_);
  text_->setDocument(document);
  delete old;
}

}  // namespace gx::ui
