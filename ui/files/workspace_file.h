#pragma once

#include "ui/files/lesson_loader.h"
#include "ui/files/session_state.h"

namespace gx::ui {

/// Opens and saves the user's workspace.
class WorkspaceFile : public QObject {
  Q_OBJECT

 public:
  WorkspaceFile(Session& session, SessionState& state, LessonLoader& lessons, QObject* parent)
      : QObject(parent), session_(session), state_(state), lessons_(lessons) {}

  /// The data files that a workspace holds are written there as it opens.
  void set_data_folder(const QString& folder) { data_folder_ = folder; }
  void open(const QString& path);
  /// `then` is called only if that succeeds.
  void save(const QString& path, const std::function<void()>& then = {});
  /// Where it was last opened from or saved.
  [[nodiscard]] const QString& path() const { return path_; }

 signals:
  /// The file waits until the user agrees to lose the measurements that are not saved.
  void would_discard(const QString& path, const std::function<void()>& agree);
  void path_changed(const QString& path);

 private:
  void offer(const Workspace& workspace, const QString& path);

  Session& session_;
  SessionState& state_;
  LessonLoader& lessons_;
  QString data_folder_;
  QString path_;
  /// Those that the file has.
  Timings saved_;
};

}  // namespace gx::ui
