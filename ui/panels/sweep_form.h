#pragma once

#include <QWidget>

#include <array>

#include "ui/session/run_service.h"

class QComboBox;
class QLineEdit;

namespace gx::ui {

class CheckMenu;

/// What to sweep: one or two parameters with their values, the kernels and the devices.
class SweepForm : public QWidget {
  Q_OBJECT

 public:
  SweepForm();

  void set_inventory(const Inventory& inventory);
  void set_experiment(const Experiment& experiment);
  /// Picks the first two of these parameters.
  void choose(const std::vector<std::string>& names);

  [[nodiscard]] std::vector<const ParameterSpec*> axes() const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// All but its settings and cache mode.
  [[nodiscard]] Measure job() const;

 signals:
  void axes_changed();
  void submitted();

 private:
  void suggest_values(std::size_t axis);
  void list_kernels();

  Inventory inventory_;
  const Experiment* experiment_ = nullptr;
  std::array<QComboBox*, 2> parameters_{};
  std::array<QLineEdit*, 2> values_{};
  CheckMenu* kernels_;
  CheckMenu* devices_;
};

}  // namespace gx::ui
