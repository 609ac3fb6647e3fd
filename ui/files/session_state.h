#pragma once

#include "ui/files/workspace.h"
#include "ui/lessons/classroom.h"

namespace gx::ui {

/// Reads a workspace off the session, and puts one back.
class SessionState : public QObject {
  Q_OBJECT

 public:
  SessionState(Session& session, Classroom& classroom, QObject* parent);

  [[nodiscard]] Workspace current() const;
  /// All but its lesson, which has to be read first. Its device waits until the devices have been found.
  void restore(const Workspace& workspace, const QString& name);
  /// Puts them before those that the session has by now.
  void add_timings(Timings timings, const QString& name);

 signals:
  /// The user should pick another.
  void device_missing(const gx::ui::Workspace& workspace, const QString& name);

 private:
  void hold_against_devices();
  void restore_device(const Workspace& workspace, const QString& name);
  void mark_foreign_timings(const QString& name);

  Choices& choices_;
  Logbook& logbook_;
  Classroom& classroom_;
  std::optional<std::pair<Workspace, QString>> waiting_;
  /// Where the measurements came from, until they have been held against the devices.
  std::optional<QString> unchecked_;
};

}  // namespace gx::ui
