#include <QShortcut>
#include <QTextBrowser>

#include "compute/core/errors.h"
#include "ui/files/save_file.h"
#include "ui/menus/menus.h"
#include "ui/menus/preferences.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/message_box.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

void ask_to_read(QWidget* window, const QStringList& files, const std::function<void()>& allow) {
  constexpr qsizetype most_listed = 10;
  const bool many = files.size() > most_listed;
  QMessageBox* box = ask(
      window, QObject::tr("The lesson reads your files"),
      QObject::tr("The lesson in this workspace reads these files on your computer, and a workspace that you "
                  "save afterwards may hold them:\n\n%1\n\nGo on with the lesson?")
          .arg(many ? QObject::tr("%1 files, which the details list").arg(files.size()) : files.join('\n')),
      QMessageBox::Yes, allow);
  if (many) box->setDetailedText(files.join('\n'));
  box->setDefaultButton(QMessageBox::No);
}

/// Returns whether it did.
bool save_copy(const Lesson* lesson, const QString& path, QWidget* window) try {
  if (lesson != nullptr) save_file(path.toStdString(), lesson->file.text.toStdString());
  return lesson != nullptr;
} catch (const InputError& error) {
  show_message(window, QObject::tr("The lesson was not saved"), qt(error.what()));
  return false;
}

void add_lessons(QMenu& menu, const QString& heading, const QStringList& paths, LessonLoader& lessons) {
  menu.addAction(heading)->setEnabled(false);
  for (int number = 0; const QString& path : paths) {
    menu.addAction(QString("%1.  %2").arg(++number).arg(title_of(load_lesson_file(path))), &menu,
                   [&lessons, path] { lessons.open(path); })
        ->setData(path);
  }
}

/// A window of its own, so that it can stay on the laptop while the lesson is on the projector.
QWidget* make_notes_window(Classroom& classroom, QWidget* window) {
  auto* notes = named("notes", new QTextBrowser(window));
  notes->setWindowFlag(Qt::Window);
  notes->setAttribute(Qt::WA_ShowWithoutActivating);
  notes->setWindowTitle(QObject::tr("Speaker's notes"));
  notes->resize(520, 320);
  QObject::connect(&classroom, &Classroom::changed, notes, [notes, &classroom] {
    if (classroom.lesson() == nullptr) return notes->hide();
    const std::vector<Step>& steps = classroom.lesson()->steps;
    const Step& step = classroom.step();
    QStringList parts{step.title,
                      step.notes.isEmpty() ? QObject::tr("This step has no notes.") : step.notes.trimmed()};
    if (&step != &steps.back()) parts << QObject::tr("Next: %1").arg(steps[classroom.index() + 1].title);
    notes->setPlainText(parts.join("\n\n"));
  });
  return notes;
}

}  // namespace

void mark_finished_lessons(QMenu& menu, Classroom& classroom, const QString& folder) {
  const auto mark = [&menu, folder] {
    const QStringList finished = preferences_in(folder).value("finished").toStringList();
    for (QAction* action : menu.actions()) {
      if (finished.contains(action->data().toString()))
        action->setText(action->text().section('\t', 0, 0) + "\t✓");
    }
  };
  mark();
  QObject::connect(&classroom, &Classroom::step_entered, &menu, [=, &classroom] {
    const Lesson& lesson = *classroom.lesson();
    if (&classroom.step() != &lesson.steps.back() || !shipped_lessons().contains(lesson.file.path)) return;
    QStringList finished = preferences_in(folder).value("finished").toStringList() << lesson.file.path;
    finished.removeDuplicates();
    preferences_in(folder).setValue("finished", finished);
    mark();
  });
}

QMenu* make_lesson_menu(Classroom& classroom, LessonLoader& lessons, FileMenu& file_menu, QWidget* window) {
  auto* menu = named("lessons", new QMenu(QObject::tr("Le&ssons"), window));
  const QStringList course = course_lessons();
  add_lessons(*menu, QObject::tr("Start here: a first course in CUDA"), course, lessons);
  menu->addSeparator();
  add_lessons(*menu, QObject::tr("Through the labs"), shipped_lessons().mid(course.size()), lessons);
  menu->addSeparator();
  const QStringList filters{QObject::tr("Lessons (*.lesson)")};
  const auto open = [&lessons, &file_menu](const QString& path) {
    file_menu.remember(path);
    lessons.open(path);
  };
  menu->addAction(QObject::tr("&Open a lesson…"), menu, [=] {
    ask_path(window, {.title = QObject::tr("Open a lesson"), .filters = filters}, open);
  });
  QAction* copy = menu->addAction(QObject::tr("Save a &copy to edit…"), menu, [=, &classroom] {
    const QString name = QFileInfo(classroom.lesson()->file.path).fileName();
    ask_path(window, {QObject::tr("Save a copy of the lesson"), QFileDialog::AnyFile, filters, {}, name},
             [=, &classroom](const QString& path) {
               if (save_copy(classroom.lesson(), path, window)) open(path);
             });
  });
  QAction* notes = menu->addAction(QObject::tr("Speaker's &notes"), Qt::Key_F6,
                                   make_notes_window(classroom, window), &QWidget::show);
  QAction* end =
      menu->addAction(QObject::tr("&End the lesson"), Qt::CTRL | Qt::Key_W, &classroom, &Classroom::end);
  for (const auto& [action, name] :
       {std::pair(copy, "copy_lesson"), {notes, "show_notes"}, {end, "end_lesson"}}) {
    action->setObjectName(name);
    action->setEnabled(false);
    QObject::connect(&classroom, &Classroom::teaching_changed, action, &QAction::setEnabled);
  }
  for (int choice = 0; choice < 6; ++choice)
    new QShortcut(Qt::Key_1 + choice, window, menu, [&classroom, choice] { classroom.predict(choice); });
  QObject::connect(&lessons, &LessonLoader::would_read, menu,
                   [window](const QStringList& files, const std::function<void()>& allow) {
                     ask_to_read(window, files, allow);
                   });
  return menu;
}

}  // namespace gx::ui
