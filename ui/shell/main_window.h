#pragma once

#include <QMainWindow>

#include "ui/shell/logbook.h"
#include "ui/shell/run_service.h"
#include "ui/shell/window_state.h"

namespace gx::ui {

class Classroom;
class ErrorBanner;
class ExperimentList;
class ExportMenu;
class FileMenu;
class LessonMenu;
class ParameterPanel;
class PicturePanel;
class RunBar;
class StatusLine;
class ViewMenu;
class Workbench;

/// Joins the panels to the run service: a change asks for a run, and its result goes to the views.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service);

  void open_experiment(const std::string& name);
  /// Restores the last state from `folder`, and keeps it there from now on.
  void resume(const QString& folder);
  /// A workspace, a lesson, or a timing CSV to overlay.
  void open_file(const QString& path);
  /// The result on show, if there is one yet.
  [[nodiscard]] SharedResult result() const;

 signals:
  /// A device has been lost, and only a new process can have it back.
  void restart_wanted();

 private:
  void add_menus();
  void connect_lessons();
  void connect_service();
  void connect_timings();
  void connect_exports();

  void set_experiment(const Experiment& experiment);
  void forget_result();
  void settings_changed();
  void preview();
  void measure(bool on_all_devices);
  void stop();
  void show_result(quint64 number, const SharedResult& result);
  void show_failure(const Failure& failure);
  void show_record();
  void show_error(const QString& message);
  void offer_remedy(const Failure& failure);
  void show_recording(const Record& record);
  void restore_problem(const Record& record);
  [[nodiscard]] Job current_job() const;
  [[nodiscard]] Workspace current_workspace() const;
  void draw_lab();

  const std::vector<Experiment>& catalog_;
  ViewCatalog views_;
  RunService& service_;
  const Experiment* experiment_ = nullptr;
  /// The latest preview that was asked for, and whether the settings have changed since.
  quint64 requested_ = 0;
  bool changed_since_ = false;
  /// Previews below this number are not shown: they are older than the one on show, or of another experiment.
  quint64 oldest_wanted_ = 0;
  /// Whether the result on show belongs to the settings on show.
  bool up_to_date_ = false;
  /// A lesson has the picture's place, so no preview is asked for.
  bool held_ = false;
  /// The user has agreed to wait for these settings.
  bool patient_ = false;
  std::vector<std::string> measured_on_;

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
  WindowState state_;
  FileMenu* file_menu_;
  ViewMenu* view_menu_;
  LessonMenu* lesson_menu_;
};

}  // namespace gx::ui
