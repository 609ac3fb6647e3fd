#pragma once

#include <QLabel>
#include <QWidget>

#include "compute/core/parameters.h"
#include "ui/widgets/style.h"

class QButtonGroup;
class QComboBox;
class QHBoxLayout;
class QLineEdit;
class QSlider;
class QVBoxLayout;

namespace gx::ui {

/// The controls for one parameter, built from its declaration. They deal in text; the worker judges it.
class ParameterEditor : public QWidget {
  Q_OBJECT

 public:
  explicit ParameterEditor(const ParameterSpec& spec);

  [[nodiscard]] const ParameterSpec& spec() const { return spec_; }
  /// Empty for a parameter that plays no part. Emits nothing, and leaves a field alone while the user types
  /// in it.
  void show_value(const QString& text);
  /// How its data was read. Null clears it. Returns whether the editor has grown for it.
  bool show_reading(const Reading* reading);
  /// Empty text clears it.
  void show_error(const QString& text);

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  /// Empty text unsets the parameter.
  void edited(const QString& text);

 private:
  void add_buttons(QHBoxLayout& row);
  void add_menu(QHBoxLayout& row);
  void add_field(QHBoxLayout& row);
  void add_slider(QVBoxLayout& column);
  void add_file_button(QHBoxLayout& row);

  const ParameterSpec& spec_;
  QLabel* label_;
  QLabel* reading_ = named("reading", make_widget<QLabel>("note"));
  QLabel* error_ = named("message", make_widget<QLabel>("error"));
  QButtonGroup* buttons_ = nullptr;
  QComboBox* menu_ = nullptr;
  QLineEdit* field_ = nullptr;
  QSlider* slider_ = nullptr;
  /// The value at each of the slider's positions.
  std::vector<double> stops_;
};

}  // namespace gx::ui
