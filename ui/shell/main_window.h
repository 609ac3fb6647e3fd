#pragma once

#include <QMainWindow>

#include "ui/files/window_state.h"
#include "ui/session/logbook.h"
#include "ui/session/run_service.h"

namespace gx::ui {

class Background;
class Classroom;
class ErrorBanner;
class ExperimentList;
class ExportMenu;
class FileMenu;
class LessonMenu;
class ParameterPanel;
class PicturePanel;
class RunBar;
class RunController;
class StateKeeper;
class StatusLine;
class ViewMenu;
class Workbench;

/// Makes the panels and the menus, and joins them up.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service);

  void open_experiment(const std::string& name);
  /// Restores the last state from `folder`, and keeps it there from now on.
  void resume(const QString& folder);
  /// A workspace, a lesson, timings to overlay, or data to run.
  void open_file(const QString& path);
  /// The result on show, if there is one yet.
  [[nodiscard]] SharedResult result() const;

 signals:
  /// A device has been lost, and only a new process can have it back.
  void restart_wanted();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void add_menus();
  void connect_keeper();
  void connect_lessons();
  void connect_service();
  void connect_timings();
  void connect_exports();

  void set_experiment(const Experiment& experiment);
  void show_error(const QString& message);
  void open_data(const QString& path);
  void show_recording(const Record& record, const QString& reading);
  void restore_problem(const Record& record);
  [[nodiscard]] Workspace current_workspace() const;
  void draw_lab();

  const std::vector<Experiment>& catalog_;
  ViewCatalog views_;
  RunService& service_;
  std::map<quint64, View> views_to_draw_;
  const Experiment* experiment_ = nullptr;

  Background* background_;
  Logbook* logbook_;
  ExperimentList* experiments_;
  PicturePanel* pictures_;
  ParameterPanel* parameters_;
  ExportMenu* export_menu_;
  RunBar* run_bar_;
  Workbench* workbench_;
  StatusLine* status_;
  ErrorBanner* banner_;
  Panels panels_;
  Classroom* classroom_;
  RunController* runs_;
  WindowState state_;
  StateKeeper* keeper_;
  FileMenu* file_menu_;
  ViewMenu* view_menu_;
  LessonMenu* lesson_menu_;
  bool close_anyway_ = false;
};

}  // namespace gx::ui
