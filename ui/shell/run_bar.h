#pragma once

#include <QToolBar>

#include <map>

#include "compute/core/machine.h"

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

  /// False until the devices have been found.
  [[nodiscard]] bool ready() const { return !ladder_.empty(); }
  [[nodiscard]] bool live() const;
  [[nodiscard]] std::string device() const;
  [[nodiscard]] std::vector<std::string> all_devices() const;
  [[nodiscard]] const KernelInfo& kernel() const;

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
