#pragma once

#include "compute/core/machine.h"
#include "ui/files/workspace.h"
#include "ui/shell/panels.h"

namespace gx::ui {

/// Reads a workspace off the window's panels, and puts one back.
class WindowState {
 public:
  WindowState(const std::vector<Experiment>& experiments, const Panels& panels)
      : experiments_(experiments), panels_(panels) {}

  [[nodiscard]] Workspace current() const;
  /// Its device waits until the devices have been found.
  void restore(const Workspace& workspace, const QString& name);
  /// Puts them before those that the window has by now.
  void add_timings(Timings timings, const QString& name);
  void set_devices(const std::vector<DeviceInfo>& devices);

 private:
  void restore_device(const Workspace& workspace, const QString& name);
  void mark_foreign_timings(const QString& name);

  const std::vector<Experiment>& experiments_;
  Panels panels_;
  std::vector<DeviceInfo> devices_;
  std::optional<std::pair<Workspace, QString>> waiting_;
  /// Where the measurements came from, until they have been held against the devices.
  std::optional<QString> unchecked_;
};

}  // namespace gx::ui
