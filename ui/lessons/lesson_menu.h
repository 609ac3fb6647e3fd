#pragma once

#include <QFileSystemWatcher>
#include <QMenu>

#include "ui/lessons/lesson.h"

namespace gx::ui {

class Classroom;

/// Opens lessons, the program's own and a teacher's, and follows a file while it is being written.
class LessonMenu : public QMenu {
  Q_OBJECT

 public:
  LessonMenu(Classroom& classroom, const std::vector<Experiment>& experiments, ViewCatalog views,
             QWidget* window);

  void open_file(const QString& path);
  /// As a workspace kept it, once the lesson on show has ended. One with no text is no lesson.
  void restore(const LessonFile& file, int step);
  /// Takes in any change to the file of the lesson on show.
  void reload();

 signals:
  /// A file that the user picked, which belongs among the recent ones.
  void file_chosen(const QString& path);

 private:
  void save_copy(const QString& path);
  void watch();

  Classroom& classroom_;
  const std::vector<Experiment>& experiments_;
  ViewCatalog views_;
  QFileSystemWatcher watcher_;
};

}  // namespace gx::ui
