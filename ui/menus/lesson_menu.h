#pragma once

#include <QFileSystemWatcher>
#include <QMenu>

#include "ui/lessons/lesson.h"

namespace gx::ui {

class Background;
class Classroom;

/// Opens lessons, the program's own and a teacher's, and follows a file while it is being written.
class LessonMenu : public QMenu {
  Q_OBJECT

 public:
  LessonMenu(Classroom& classroom, Background& background, const std::vector<Experiment>& experiments,
             ViewCatalog views, QWidget* window);

  void open_file(const QString& path);
  /// As the last state kept it, once the lesson on show has ended. One with no text is no lesson.
  void restore(const LessonFile& file, int step);
  /// The same for a workspace, which may be somebody else's: it asks before the lesson reads a file.
  void receive(const LessonFile& file, int step);
  /// Takes in any change to the file of the lesson on show.
  void reload();

 signals:
  /// A file that the user picked, which belongs among the recent ones.
  void file_chosen(const QString& path);

 private:
  /// Its steps read their data files, so this happens in the background.
  void read(const QString& path, const std::function<LessonFile()>& load,
            const std::function<void(const Lesson&)>& done,
            const std::function<void(const QString&)>& failed);
  void show_not_resumed(const LessonFile& file, const QString& reason);
  void save_copy(const QString& path);
  void watch();

  Classroom& classroom_;
  Background& background_;
  const std::vector<Experiment>& experiments_;
  ViewCatalog views_;
  QFileSystemWatcher watcher_;
};

}  // namespace gx::ui
