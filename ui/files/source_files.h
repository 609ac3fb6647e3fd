#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "ui/session/session.h"

namespace gx::ui {

/// Opens and saves the user's code, and reloads a file that another editor has saved.
class SourceFiles : public QObject {
  Q_OBJECT

 public:
  SourceFiles(Session& session, QObject* parent);

  void open(const QString& path);
  void save(const std::string& name, const QString& path);

 private:
  void watch();
  void reload_all();
  /// Its text if the file has changed, and its headers.
  void reload(const Draft& draft);

  Session& session_;
  Drafts& drafts_;
  QFileSystemWatcher watcher_;
  /// An editor may save in several steps.
  QTimer settling_;
  /// By path, what each file held when it was last read or written.
  std::map<std::string, std::string> texts_on_disk_;
};

}  // namespace gx::ui
