#pragma once

#include <QToolBar>

#include <map>

#include "compute/core/machine.h"
#include "compute/core/result.h"

class QCheckBox;
class QComboBox;
class QMenu;
class QPushButton;

namespace gx::ui {

/// The top of the window: where to run, which kernel, and the buttons that start and stop runs.
class RunBar : public QToolBar {
  Q_OBJECT

 public:
  explicit RunBar(QMenu& export_menu);

  void set_inventory(const Inventory& inventory);
  void set_experiment(const std::string& experiment);
  void set_busy(bool busy);
  void mark_lost(Backend backend);
  /// Picks a kernel, or with no name the default, without announcing it.
  void pick_kernel(const std::string& name);
  void pick_kernel_of(const std::string& experiment, const std::string& name) { picked_[experiment] = name; }
  /// As if the user had.
  void pick_device(const DeviceId& id);
  /// Picks a kernel that records its steps, unless the picked one does. Returns whether that changed it.
  bool pick_tracing_kernel();
  /// Shows the kernel that ran, and disables those that cannot solve its problem, with the reason.
  void show_result(const Result& result);

  /// False until the devices have been found.
  [[nodiscard]] bool ready() const { return !ladder_.empty(); }
  [[nodiscard]] bool live() const;
  [[nodiscard]] DeviceId device() const;
  [[nodiscard]] std::vector<DeviceId> all_devices() const;
  /// The name that the user picked, if this device has it. Empty means the default.
  [[nodiscard]] std::string kernel() const;
  /// The same for any experiment and device.
  [[nodiscard]] std::string kernel_of(const std::string& experiment) const;

 signals:
  /// The device, the kernel or the Live switch.
  void changed();
  void run_requested();
  void measure_requested(bool on_all_devices);
  void stop_requested();

 private:
  QComboBox* add_picker(const QString& label, const char* name, int width);
  QPushButton* add_button(const QString& label, const char* name, const QKeySequence& shortcut,
                          const QString& help);
  void fill_kernels();
  [[nodiscard]] const KernelInfo* picked_kernel() const;

  Inventory inventory_;
  std::string experiment_;
  std::vector<KernelInfo> ladder_;
  /// The kernel last picked for each experiment. It is kept across devices that have it.
  std::map<std::string, std::string> picked_;
  QComboBox* devices_;
  QComboBox* kernels_;
  QCheckBox* live_;
  QPushButton* stop_ = nullptr;
};

}  // namespace gx::ui
