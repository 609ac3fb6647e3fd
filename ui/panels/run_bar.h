#pragma once

#include <QToolBar>

#include "ui/session/session.h"

class QComboBox;
class QMenu;
class QPushButton;

namespace gx::ui {

/// The top of the window: where to run, which kernel, and the buttons that start and stop runs.
class RunBar : public QToolBar {
  Q_OBJECT

 public:
  RunBar(Session& session, QMenu& write_menu, QMenu& export_menu);

  void set_busy(bool busy);

 signals:
  void connect_wanted();

 private:
  QComboBox* add_picker(const QString& label, const char* name, int width);
  QPushButton* add_button(const QString& label, const char* name, const QKeySequence& shortcut,
                          const QString& help);
  void list_devices();
  void list_kernels();
  /// Shows the kernel that ran, and disables those that cannot solve its problem, with the reason.
  void show_result(const Result& result);

  Choices& choices_;
  QComboBox* devices_;
  QComboBox* kernels_;
  QPushButton* stop_ = nullptr;
};

}  // namespace gx::ui
