#pragma once

#include <QComboBox>
#include <QSlider>

#include "compute/users/constants.h"
#include "ui/editor/code_editor.h"

namespace gx::ui {

/// Slides one of the editor's whole-number constants through the powers of two, by editing its line.
class ConstantSlider : public QWidget {
  Q_OBJECT

 public:
  explicit ConstantSlider(CodeEditor& editor);

  /// For when the editor's text has changed. It hides if there is no constant.
  void list_constants();

 private:
  void show_value();
  void slide_to(int power);

  CodeEditor& editor_;
  std::vector<Constant> constants_;
  /// It is remembered while an edit has that line in pieces.
  QVariant chosen_;
  QComboBox* names_;
  QSlider* slider_;
};

}  // namespace gx::ui
