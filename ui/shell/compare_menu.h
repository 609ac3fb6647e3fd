#pragma once

#include <QMenu>

#include "ui/shell/logbook.h"

namespace gx::ui {

class Background;

/// What the timings are held against, and how they are taken.
class CompareMenu : public QMenu {
  Q_OBJECT

 public:
  CompareMenu(Logbook& logbook, Background& background, QWidget* parent);

  /// Adds a timing CSV to the logbook, or says why not.
  void open_file(const QString& path);

 signals:
  /// With the record that best shows what the file holds.
  void opened(const gx::SharedRecord& record);

 private:
  QAction* add_switch(const QString& text, const char* name, const QKeySequence& shortcut = {});
  void ask_file();
  void paste();
  void read(const std::string& path, const QString& failure_title, const std::function<Records()>& reader);

  Logbook& logbook_;
  Background& background_;
};

}  // namespace gx::ui
