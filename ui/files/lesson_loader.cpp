#include "ui/files/lesson_loader.h"

#include <QFileInfo>

#include "compute/core/errors.h"
#include "ui/lessons/received_lesson.h"

namespace gx::ui {

LessonLoader::LessonLoader(Session& session, Classroom& classroom, QObject* parent)
    : QObject(parent), session_(session), classroom_(classroom) {
  connect(&classroom, &Classroom::teaching_changed, this, &LessonLoader::watch);
  connect(&classroom, &Classroom::lesson_wanted, this, &LessonLoader::open);

  // An editor may save in several writes, or by replacing the file.
  auto* settling = new QTimer(this);
  settling->setSingleShot(true);
  settling->setInterval(150);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, settling, qOverload<>(&QTimer::start));
  connect(settling, &QTimer::timeout, this, &LessonLoader::reload);
}

void LessonLoader::read(const QString& path, const std::function<LessonFile()>& load,
                        const std::function<void(const Lesson&)>& done, const Background::Failed& failed) {
  session_.background.run(
      tr("Reading %1").arg(QFileInfo(path).fileName()),
      [load, &experiments = session_.choices.experiments(), views = session_.choices.view_catalog()] {
        return read_lesson(load(), experiments, views);
      },
      done, failed);
}

void LessonLoader::open(const QString& path) {
  read(
      path, [path] { return load_lesson_file(path); },
      [this](const Lesson& lesson) { classroom_.start(lesson); },
      [this, path](const QString& reason) {
        emit session_.messages.warned(tr("The lesson was not opened"),
                                      tr("%1 was not opened: %2").arg(path, reason));
      });
}

void LessonLoader::restore(const LessonFile& file, const Bookmark& bookmark) {
  if (file.text.isEmpty()) return;
  read(
      file.path, [file] { return file; },
      [this, bookmark](const Lesson& lesson) { classroom_.resume(lesson, bookmark); },
      [this, file](const QString& reason) { warn_not_resumed(file, reason); });
}

void LessonLoader::receive(const LessonFile& file, const Bookmark& bookmark) try {
  if (file.text.isEmpty()) return;
  const ReceivedLesson received(file);
  const auto resume = [this, received, bookmark] { restore(received.file, bookmark); };
  received.reads.isEmpty() ? resume() : emit would_read(received.reads, resume);
} catch (const InputError& error) {
  warn_not_resumed(file, qt(error.what()));
}

void LessonLoader::warn_not_resumed(const LessonFile& file, const QString& reason) {
  emit session_.messages.warned(tr("The lesson was not resumed"),
                                tr("All is restored but the lesson %1: %2").arg(file.path, reason));
}

void LessonLoader::watch() {
  if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
  const Lesson* lesson = classroom_.lesson();
  if (lesson != nullptr && !lesson->file.path.startsWith(':') && QFile::exists(lesson->file.path))
    watcher_.addPath(lesson->file.path);
}

void LessonLoader::reload() {
  session_.background.then([this] {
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

}  // namespace gx::ui
