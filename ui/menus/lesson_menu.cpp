#include "ui/menus/lesson_menu.h"

#include <QAbstractButton>
#include <QShortcut>
#include <QTimer>

#include "compute/core/errors.h"
#include "ui/files/background.h"
#include "ui/files/save_file.h"
#include "ui/lessons/classroom.h"
#include "ui/lessons/received_lesson.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {

LessonMenu::LessonMenu(Classroom& classroom, Background& background,
                       const std::vector<Experiment>& experiments, ViewCatalog views, QWidget* window)
    : QMenu(tr("Le&ssons"), window),
      classroom_(classroom),
      background_(background),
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

void LessonMenu::read(const QString& path, const std::function<LessonFile()>& load,
                      const std::function<void(const Lesson&)>& done,
                      const std::function<void(const QString&)>& failed) {
  background_.run(
      tr("Reading %1").arg(QFileInfo(path).fileName()),
      [load, &experiments = experiments_, views = views_] { return read_lesson(load(), experiments, views); },
      done, failed);
}

void LessonMenu::open_file(const QString& path) {
  read(
      path, [path] { return load_lesson_file(path); },
      [this](const Lesson& lesson) { classroom_.start(lesson); },
      [this, path](const QString& reason) {
        show_message(parentWidget(), tr("The lesson was not opened"),
                     tr("%1 was not opened: %2").arg(path, reason));
      });
}

void LessonMenu::restore(const LessonFile& file, int step) {
  if (file.text.isEmpty()) return;
  read(
      file.path, [file] { return file; },
      [this, step](const Lesson& lesson) { classroom_.resume(lesson, step); },
      [this, file](const QString& reason) { show_not_resumed(file, reason); });
}

void LessonMenu::receive(const LessonFile& file, int step) try {
  if (file.text.isEmpty()) return;
  const ReceivedLesson received(file);
  const auto resume = [this, received, step] { restore(received.file, step); };
  if (received.reads.isEmpty()) return resume();
  constexpr qsizetype most_listed = 10;
  const bool many = received.reads.size() > most_listed;
  QMessageBox* box = show_message(
      parentWidget(), tr("The lesson reads your files"),
      tr("The lesson in this workspace reads these files on your computer, and a workspace that you save "
         "afterwards may hold them:\n\n%1\n\nGo on with the lesson?")
          .arg(many ? tr("%1 files, which the details list").arg(received.reads.size())
                    : received.reads.join('\n')),
      QMessageBox::Yes | QMessageBox::No);
  if (many) box->setDetailedText(received.reads.join('\n'));
  box->setDefaultButton(QMessageBox::No);
  connect(box->button(QMessageBox::Yes), &QAbstractButton::clicked, this, resume);
} catch (const InputError& error) {
  show_not_resumed(file, qt(error.what()));
}

void LessonMenu::show_not_resumed(const LessonFile& file, const QString& reason) {
  show_message(parentWidget(), tr("The lesson was not resumed"),
               tr("All is restored but the lesson %1: %2").arg(file.path, reason));
}

void LessonMenu::watch() {
  if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
  const Lesson* lesson = classroom_.lesson();
  if (lesson != nullptr && !lesson->file.path.startsWith(':') && QFile::exists(lesson->file.path))
    watcher_.addPath(lesson->file.path);
}

void LessonMenu::reload() {
  background_.then([this] {
    watch();
    if (classroom_.lesson() == nullptr || !QFile::exists(classroom_.lesson()->file.path)) return;
    const QString path = classroom_.lesson()->file.path;
    const auto take = [this](const Lesson& lesson) {
      if (classroom_.lesson() == nullptr) return;  // the user has ended it meanwhile
      lesson.file == classroom_.lesson()->file ? classroom_.show_fault({})
                                               : classroom_.start(lesson, classroom_.index());
    };
    read(
        path, [path] { return load_lesson_file(path); }, take,
        [this](const QString& reason) {
          classroom_.show_fault(tr("The file was not read again: %1").arg(reason));
        });
  });
}

void LessonMenu::save_copy(const QString& path) try {
  if (classroom_.lesson() == nullptr) return;
  save_file(path.toStdString(), classroom_.lesson()->file.text.toStdString());
  emit file_chosen(path);
} catch (const InputError& error) {
  show_message(parentWidget(), tr("The lesson was not saved"), qt(error.what()));
}

}  // namespace gx::ui
