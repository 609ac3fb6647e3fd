#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include "ui/session/session.h"
#include "ui/widgets/style.h"

namespace gx::ui {

/// The foot of the window: the verdict and speed of the run on show, and what the worker is doing.
class StatusLine : public QStatusBar {
  Q_OBJECT

 public:
  explicit StatusLine(const Session& session);

 signals:
  void busy_changed(bool busy);

 private:
  void show_record();
  void show_program(const ProgramRun& run);
  /// Work that ends at once is not announced, so that a slider does not make the line flicker.
  void show_activity(const QString& activity);
  /// A file that is being read or saved, or nothing.
  void show_file_work(const QString& activity);
  /// Stays until the next work starts.
  void show_note(const QString& note);

  const Session& session_;
  QLabel* verdict_ = named("verdict", new QLabel);
  QLabel* speed_ = new QLabel;
  QLabel* activity_ = named("activity", make_widget<QLabel>("muted"));
  QLabel* file_work_ = named("file_work", new QLabel);
  QProgressBar* file_bar_ = new QProgressBar;
  QString pending_;
  QString note_;
  QTimer delay_;
  bool busy_ = false;
};

}  // namespace gx::ui
