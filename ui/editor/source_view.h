#pragma once

#include <QWidget>

#include "compute/core/result.h"

class QButtonGroup;
class QComboBox;
class QLabel;
class QPushButton;

namespace gx::ui {

class CodePane;
class SearchBox;

/// The code that ran: alone, beside the plain reference, or against the rung below. Its lists of files go on
/// to the lab's other kernels, so a laptop can read and compare the CUDA ones too.
class SourceView : public QWidget {
  Q_OBJECT

 public:
  SourceView();

  void show_kernel(const Result& result);
  /// The rungs whose files get a button for editing a copy.
  void set_copyable(std::vector<KernelInfo> rungs) { copyable_ = std::move(rungs); }
  /// Two files are on show, side by side.
  [[nodiscard]] bool wants_width() const;

 signals:
  /// That may have changed.
  void width_wanted();
  void copy_wanted(const gx::KernelInfo& rung);

 protected:
  void showEvent(QShowEvent* /*event*/) override { emit width_wanted(); }
  void hideEvent(QHideEvent* /*event*/) override { emit width_wanted(); }

 private:
  enum Mode : std::uint8_t { alone, beside_reference, changes };

  void show_file();
  /// Null unless the file on show is one of those rungs.
  [[nodiscard]] const KernelInfo* copyable_rung() const;

  /// The kernel, and the file of the rung below it.
  std::pair<KernelId, std::string> shown_;
  QLabel* idea_;
  QComboBox* files_;
  QComboBox* older_files_;
  QButtonGroup* modes_;
  CodePane* code_;
  CodePane* reference_;
  SearchBox* search_;
  QPushButton* copy_;
  std::vector<KernelInfo> copyable_;
};

}  // namespace gx::ui
