#pragma once

#include <QFileSystemWatcher>

#include "ui/lessons/classroom.h"

namespace gx::ui {

/// Opens lessons, the program's own and a teacher's, and follows a file while it is being written.
class LessonLoader : public QObject {
  Q_OBJECT

 public:
  LessonLoader(Session& session, Classroom& classroom, QObject* parent);

  void open(const QString& path);
  /// As the last state kept it, once the lesson on show has ended. One with no text is no lesson.
  void restore(const LessonFile& file, const Bookmark& bookmark);
  /// The same for a workspace, which may be somebody else's: it asks before the lesson reads a file.
  void receive(const LessonFile& file, const Bookmark& bookmark);
  /// Takes in any change to the file of the lesson on show.
  void reload();

 signals:
  /// The lesson waits until the user allows that.
  void would_read(const QStringList& files, const std::function<void()>& allow);

 private:
  /// Its steps read their data files, so this happens in the background.
  void read(const QString& path, const std::function<LessonFile()>& load,
            const std::function<void(const Lesson&)>& done, const Background::Failed& failed);
  void warn_not_resumed(const LessonFile& file, const QString& reason);
  void watch();

  Session& session_;
  Classroom& classroom_;
  QFileSystemWatcher watcher_;
};

}  // namespace gx::ui
