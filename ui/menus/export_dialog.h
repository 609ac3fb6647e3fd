#pragma once

#include <QDialog>

#include "ui/files/export.h"

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QSpinBox;

namespace gx::ui {

/// Shows a figure as it will be saved, and lets the user choose its size, scale and colours.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(Figure figure, const ExportOptions& options, QWidget* parent);

 signals:
  void save_requested(const gx::ui::ExportOptions& options);
  void copy_requested(const gx::ui::ExportOptions& options);

 private:
  [[nodiscard]] ExportOptions options() const;
  void show_preview();

  Figure figure_;
  Viewpoint viewpoint_;
  QLabel* preview_;
  QSpinBox* width_;
  QSpinBox* height_;
  QDoubleSpinBox* scale_;
  QComboBox* theme_;
  QLabel* outcome_;
};

}  // namespace gx::ui
