#pragma once

#include <QLockFile>

#include "ui/files/kept_timings.h"

namespace gx::ui {

/// What a window leaves on disk for the next start. Each open window holds the lock of a slot of its own:
/// NAME.gxw has its settings, and the folder NAME.timings its timings. It also takes over every slot that
/// no window holds, so nothing stays behind in one. Only one thread at a time may use it.
class KeptState {
 public:
  KeptState(QString folder, const std::vector<Experiment>& experiments);

  /// The latest state, without timings. Call it before read_timings, and both before write.
  std::optional<Workspace> read_settings();
  /// Those of all the windows that have closed or crashed.
  Timings read_timings();
  /// Writes what has changed. Throws InputError, and may then be called again.
  void write(const Workspace& workspace);

  /// What could not be read, and where it is now.
  [[nodiscard]] const QStringList& troubles() const { return troubles_; }
  /// Whether another window was open when this one started.
  [[nodiscard]] bool has_company() const { return has_company_; }

 private:
  struct Slot {
    explicit Slot(const QString& stem);
    /// False only if another window has it, since a full disk has no room even for a lock.
    [[nodiscard]] bool take() const;

    QString settings;
    KeptTimings timings;
    std::unique_ptr<QLockFile> lock;
  };

  [[nodiscard]] QString stem(int number) const;
  /// Sets a damaged file aside, so that it is never written over.
  std::optional<Workspace> read(const QString& path);
  void move_to_an_unused_slot();

  QString folder_;
  const std::vector<Experiment>& experiments_;
  /// Ours comes first, and the others go once it holds what they had.
  std::vector<Slot> slots_;
  /// Those that release 0.1.0 kept in one file with the settings.
  Timings among_settings_;
  QStringList troubles_;
  /// Files that were not read, and still lie where they were.
  QStringList unread_;
  bool has_company_ = false;
};

}  // namespace gx::ui
