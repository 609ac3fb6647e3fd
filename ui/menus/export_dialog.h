#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include "ui/files/export.h"
#include "ui/widgets/style.h"

namespace gx::ui {

/// Shows a figure as it will be saved, and lets the user choose its size, text and colours.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(Figure figure, const ExportOptions& options, QWidget* parent);

 signals:
  void save_requested(const gx::ui::ExportOptions& options);
  void copy_requested(const gx::ui::ExportOptions& options);

 private:
  [[nodiscard]] ExportOptions options() const;
  QLayout* lay_out_fields();
  void show_preview();

  Figure figure_;
  Viewpoint viewpoint_;
  QLabel* preview_ = named("export_preview", new QLabel);
  QSpinBox* width_ = new QSpinBox;
  QSpinBox* height_ = new QSpinBox;
  QDoubleSpinBox* scale_ = new QDoubleSpinBox;
  QDoubleSpinBox* font_ = new QDoubleSpinBox;
  QComboBox* theme_ = new QComboBox;
  QLineEdit* title_ = new QLineEdit;
  QCheckBox* bare_ = named("export_bare", new QCheckBox(tr("&Bare figure, for a paper")));
  QLabel* outcome_ = make_widget<QLabel>("muted");
};

}  // namespace gx::ui
