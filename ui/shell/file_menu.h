#pragma once

#include <QMenu>
#include <QThreadPool>
#include <QTimer>

#include "ui/shell/workspace.h"

namespace gx::ui {

/// Opens and saves workspaces, takes dropped files, and keeps the window's last state on disk.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// `current` gives the window's state.
  FileMenu(const std::vector<Experiment>& experiments, std::function<Workspace()> current, QWidget* window);

  /// Restores the last state from `folder`, and from now on keeps it there with the recent files.
  void resume(const QString& folder);
  /// A workspace, a lesson or a timing CSV.
  void open_file(const QString& path);

  /// Puts it among the recent files.
  void remember(const QString& path);

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void opened(const gx::ui::Workspace& workspace, const QString& name);
  void timings_chosen(const QString& path);
  void lesson_chosen(const QString& path);
  void noted(const QString& message);

 private:
  [[nodiscard]] Workspace read(const QString& path) const;
  void open_workspace(const QString& path);
  void save(const QString& path);
  void ask_to_open();
  void ask_to_save();
  void adopt(const QString& path);
  void list_recent();
  void keep_state();

  const std::vector<Experiment>& experiments_;
  std::function<Workspace()> current_;
  QMenu* recent_ = nullptr;
  QString folder_;
  /// Where Save goes.
  QString path_;
  /// How many measurements were in the workspace when it was last saved or opened.
  std::size_t saved_measurements_ = 0;
  Workspace kept_;
  QTimer keeping_;
  /// A long logbook takes too long to write on the window's thread.
  QThreadPool writer_;
};

}  // namespace gx::ui
