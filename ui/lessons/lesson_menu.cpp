#include "ui/lessons/lesson_menu.h"

#include <QShortcut>
#include <QTimer>

#include "compute/core/errors.h"
#include "ui/lessons/classroom.h"
#include "ui/shell/file_dialog.h"
#include "ui/shell/message_box.h"
#include "ui/shell/save_file.h"

namespace gx::ui {

LessonMenu::LessonMenu(Classroom& classroom, const std::vector<Experiment>& experiments, ViewCatalog views,
                       QWidget* window)
    : QMenu(tr("Le&ssons"), window),
      classroom_(classroom),
      experiments_(experiments),
      views_(std::move(views)) {
  for (const QString& path : shipped_lessons()) {
    const QString title = load_lesson_file(path).text.section('\n', 0, 0).mid(2);
    addAction(QString("%1.  %2").arg(actions().size() + 1).arg(title), this,
              [this, path] { open_file(path); });
  }
  addSeparator();
  const QStringList filters{tr("Lessons (*.lesson)")};
  addAction(tr("&Open a lesson…"), this, [=, this] {
    ask_path(window, {.title = tr("Open a lesson"), .filters = filters},
             [this](const QString& path) { emit file_chosen(path); });
  });
  QAction* copy = addAction(tr("Save a &copy to edit…"), this, [=, this] {
    const QString name = QFileInfo(classroom_.lesson()->file.path).fileName();
    ask_path(window, {tr("Save a copy of the lesson"), QFileDialog::AnyFile, filters, {}, name},
             [this](const QString& path) { save_copy(path); });
  });
  QAction* end = addAction(tr("&End the lesson"), Qt::CTRL | Qt::Key_W, &classroom, &Classroom::end);
  copy->setObjectName("copy_lesson");
  end->setObjectName("end_lesson");
  for (int choice = 0; choice < 6; ++choice)
    new QShortcut(Qt::Key_1 + choice, window, this, [&classroom, choice] { classroom.predict(choice); });
  const auto follow = [=, this](bool teaching) {
    copy->setEnabled(teaching);
    end->setEnabled(teaching);
    watch();
  };
  follow(false);
  connect(&classroom, &Classroom::teaching_changed, this, follow);

  // An editor may save in several writes, or by replacing the file.
  auto* settling = new QTimer(this);
  settling->setSingleShot(true);
  settling->setInterval(150);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, settling, qOverload<>(&QTimer::start));
  connect(settling, &QTimer::timeout, this, &LessonMenu::reload);
}

void LessonMenu::open_file(const QString& path) try {
  classroom_.start(read_lesson(load_lesson_file(path), experiments_, views_));
} catch (const InputError& error) {
  show_message(parentWidget(), tr("The lesson was not opened"),
               tr("%1 was not opened: %2").arg(path, qt(error.what())));
}

void LessonMenu::restore(const LessonFile& file, int step) try {
  if (!file.text.isEmpty()) classroom_.resume(read_lesson(file, experiments_, views_), step);
} catch (const InputError& error) {
  show_message(parentWidget(), tr("The lesson was not resumed"),
               tr("All is restored but the lesson %1: %2").arg(file.path, qt(error.what())));
}

void LessonMenu::watch() {
  if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
  const Lesson* lesson = classroom_.lesson();
  if (lesson != nullptr && !lesson->file.path.startsWith(':') && QFile::exists(lesson->file.path))
    watcher_.addPath(lesson->file.path);
}

void LessonMenu::reload() try {
  watch();
  const Lesson* lesson = classroom_.lesson();
  if (lesson == nullptr || !QFile::exists(lesson->file.path)) return;
  const LessonFile file = load_lesson_file(lesson->file.path);
  if (file == lesson->file) return classroom_.show_fault({});
  classroom_.start(read_lesson(file, experiments_, views_), classroom_.index());
} catch (const InputError& error) {
  classroom_.show_fault(tr("The file was not read again: %1").arg(qt(error.what())));
}

void LessonMenu::save_copy(const QString& path) try {
  if (classroom_.lesson() == nullptr) return;
  save_file(path.toStdString(), classroom_.lesson()->file.text.toStdString());
  emit file_chosen(path);
} catch (const InputError& error) {
  show_message(parentWidget(), tr("The lesson was not saved"), qt(error.what()));
}

}  // namespace gx::ui
