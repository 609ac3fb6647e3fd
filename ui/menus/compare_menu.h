#pragma once

#include <QMenu>

#include "ui/session/logbook.h"

namespace gx::ui {

class Background;

/// What the timings are held against, and how they are taken.
class CompareMenu : public QMenu {
  Q_OBJECT

 public:
  CompareMenu(Logbook& logbook, Background& background, QWidget* parent);

  /// Adds a timing file to the logbook, or says why not.
  void open_file(const QString& path);

 signals:
  /// With the record that best shows what the file holds, and how the file was read.
  void opened(const gx::SharedRecord& record, const QString& reading);

 private:
  using Notes = std::vector<std::string>;

  QAction* add_switch(const QString& text, const char* name, const QKeySequence& shortcut = {});
  void ask_file();
  void paste();
  void read(const std::string& path, const QString& failure_title,
            const std::function<Records(Notes*)>& reader);

  Logbook& logbook_;
  Background& background_;
};

}  // namespace gx::ui
