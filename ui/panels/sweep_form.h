#pragma once

#include <QWidget>

#include <array>

#include "ui/session/choices.h"
#include "ui/widgets/check_menu.h"

class QComboBox;
class QLineEdit;

namespace gx::ui {

/// What to sweep: one or two parameters with their values, or a list of shapes, the kernels and the devices.
class SweepForm : public QWidget {
  Q_OBJECT

 public:
  explicit SweepForm(const Choices& choices);

  /// Picks the first two of these parameters, where those that make a shape count as one.
  void choose(std::vector<std::string> names);

  [[nodiscard]] std::vector<std::string> names() const;
  /// Whether it goes through a list of shapes, whose sides are the first names.
  [[nodiscard]] bool lists_shapes() const;
  /// Only its devices, kernels and sweeps.
  [[nodiscard]] Measure job() const;

 signals:
  void axes_changed();
  void submitted();

 private:
  void list_devices();
  void list_parameters();
  void suggest_values(std::size_t axis);
  void list_kernels();

  const Choices& choices_;
  /// The one whose parameters the menus hold.
  const Experiment* listed_ = nullptr;
  std::array<QComboBox*, 2> parameters_{};
  std::array<QLineEdit*, 2> values_{};
  CheckMenu* kernels_ = new CheckMenu;
  CheckMenu* devices_ = new CheckMenu;
};

}  // namespace gx::ui
