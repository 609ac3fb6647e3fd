#pragma once

#include <QMenu>

#include "ui/files/file_opener.h"

namespace gx::ui {

/// Asks which file to open or save, takes dropped ones, and lists the recent ones.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  FileMenu(FileOpener& files, WorkspaceFile& workspace, QWidget* window);

  /// From now on, `folder` keeps the list of recent files.
  void resume(const QString& folder);
  void remember(const QString& path);
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void ask_to_open();
  /// Asks for a path if the workspace has none. `then` is called only once it has been saved.
  void save(const std::function<void()>& then = {});
  void ask_to_save(const std::function<void()>& then = {});
  void ask_before_opening(const QString& path, const std::function<void()>& discard);
  void list_recent();

  FileOpener& files_;
  WorkspaceFile& workspace_;
  QMenu* recent_ = nullptr;
  QString folder_;
};

}  // namespace gx::ui
