#pragma once

#include "ui/files/lesson_loader.h"
#include "ui/files/session_state.h"

namespace gx::ui {

class KeptState;

/// Restores the session's last state, and from then on keeps it on disk within a second of each change.
class StateKeeper : public QObject {
  Q_OBJECT

 public:
  StateKeeper(Session& session, SessionState& state, LessonLoader& lessons, QObject* parent);

  void resume(const QString& folder);
  /// Writes at once. Returns the reason if that fails while there are timings to lose.
  QString flush();

 private:
  void restore(Workspace workspace);
  void start_keeping(const Timings& timings);
  void warn(const QString& message);
  void keep();
  void write(Workspace workspace);

  Session& session_;
  SessionState& state_;
  LessonLoader& lessons_;
  std::shared_ptr<KeptState> disk_;
  std::optional<Workspace> sent_;
  /// Why the last write failed. The writer sets it, so it is read only while that rests.
  QString failure_;
  bool complained_ = false;
  QTimer pulse_;
  QThreadPool writer_;
};

}  // namespace gx::ui
