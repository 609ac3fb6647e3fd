#pragma once

#include <QThreadPool>
#include <QTimer>

#include "ui/files/workspace.h"

namespace gx::ui {

class Background;
class KeptState;

/// Restores the window's last state, and from then on keeps it on disk within a second of each change.
class StateKeeper : public QObject {
  Q_OBJECT

 public:
  /// `current` gives the window's state.
  StateKeeper(Background& background, std::function<Workspace()> current, QObject* parent);

  void resume(const QString& folder, const std::vector<Experiment>& experiments);
  /// Writes at once. Returns the reason if that fails while there are timings to lose.
  QString flush();

 signals:
  /// Without its timings, which take longer to read.
  void settings_restored(const gx::ui::Workspace& workspace);
  void timings_restored(const gx::ui::Timings& timings);
  void not_restored(const QString& message);
  void noted(const QString& message);

 private:
  void start_keeping(const Timings& timings);
  void keep();
  void write(Workspace workspace);

  Background& background_;
  std::function<Workspace()> current_;
  std::shared_ptr<KeptState> disk_;
  std::optional<Workspace> sent_;
  /// Why the last write failed. The writer sets it, so it is read only while that rests.
  QString failure_;
  bool complained_ = false;
  QTimer pulse_;
  QThreadPool writer_;
};

}  // namespace gx::ui
