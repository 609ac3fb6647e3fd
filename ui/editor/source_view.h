#pragma once

#include <QWidget>

#include "compute/core/kernel.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace gx::ui {

class Highlighter;

/// The code that ran. Its file list goes on to the lab's other kernels, so a laptop can read the CUDA ones
/// too.
class SourceView : public QWidget {
  Q_OBJECT

 public:
  SourceView();

  void show_kernel(const KernelInfo& kernel);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void show_file();

  std::string kernel_path_;
  QLabel* idea_;
  QComboBox* files_;
  QPlainTextEdit* text_;
  Highlighter* highlighter_;
};

}  // namespace gx::ui
