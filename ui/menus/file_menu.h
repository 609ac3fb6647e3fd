#pragma once

#include <QMenu>

#include "ui/files/workspace.h"

namespace gx::ui {

class Background;

/// Opens and saves workspaces, and takes dropped files.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// `current` gives the window's state.
  FileMenu(const std::vector<Experiment>& experiments, Background& background,
           std::function<Workspace()> current, QWidget* window);

  /// From now on, `folder` has the recent files and the data of opened workspaces.
  void resume(const QString& folder);
  /// A workspace, a lesson or a timing CSV.
  void open_file(const QString& path);

  /// Puts it among the recent files.
  void remember(const QString& path);

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void opened(const gx::ui::Workspace& workspace, const QString& name);
  void data_chosen(const QString& path);
  void lesson_chosen(const QString& path);
  void noted(const QString& message);

 private:
  void open_workspace(const QString& path);
  void offer(const Workspace& workspace, const QString& path);
  void save(const QString& path);
  void ask_to_open();
  void ask_to_save();
  void adopt(const QString& path);
  void list_recent();

  const std::vector<Experiment>& experiments_;
  Background& background_;
  std::function<Workspace()> current_;
  QMenu* recent_ = nullptr;
  QString folder_;
  /// Where Save goes.
  QString path_;
  /// Those of the workspace when it was last saved or opened.
  Timings saved_;
};

}  // namespace gx::ui
