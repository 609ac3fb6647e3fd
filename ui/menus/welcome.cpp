#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/menus/menus.h"
#include "ui/menus/preferences.h"
#include "ui/widgets/style.h"

namespace gx::ui {

QWidget* make_welcome(Classroom& classroom, Presentation& presentation, LessonLoader& lessons,
                      const QString& folder) {
  if (preferences_in(folder).value("welcomed").toBool()) return nullptr;
  auto* welcome = named("welcome", make_widget<QFrame>("offer"));
  auto* text =
      new QLabel(QObject::tr("<b>New to GPUs?</b> If you know some C, %1 short lessons take you from "
                             "your first thread to a fast matrix product. You need no GPU.")
                     .arg(course_lessons().size()));
  text->setWordWrap(true);
  auto* start = named("start_here", make_widget<QPushButton>("primary", QObject::tr("Start here")));
  auto* later = named("not_now", new QPushButton(QObject::tr("Not now")));
  later->setToolTip(QObject::tr("The course stays in the Lessons menu"));
  auto* row = new QHBoxLayout(welcome);
  row->setContentsMargins(14, 6, 8, 6);
  row->addWidget(text, 1);
  row->addWidget(start);
  row->addWidget(later);

  const auto dismiss = [welcome, folder] {
    preferences_in(folder).setValue("welcomed", true);
    welcome->hide();
    welcome->deleteLater();
  };
  QObject::connect(start, &QPushButton::clicked, welcome,
                   [&lessons] { lessons.open(course_lessons().front()); });
  QObject::connect(later, &QPushButton::clicked, welcome, dismiss);
  QObject::connect(&classroom, &Classroom::teaching_changed, welcome, dismiss);
  QObject::connect(&presentation, &Presentation::presenting_changed, welcome, dismiss);
  return welcome;
}

}  // namespace gx::ui
