#pragma once

#include <QMainWindow>

#include "ui/files/file_opener.h"
#include "ui/files/state_keeper.h"
#include "ui/lessons/presentation.h"

class QBoxLayout;
class QSplitter;

namespace gx::ui {

class EditorPanel;
class ErrorBanner;
class ExperimentList;
class ExportMenu;
class FileMenu;
class ParameterPanel;
class PicturePanel;
class RunBar;
class TimingPanel;
class ViewMenu;

/// Makes the session and the parts that show it, and places them.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service);

  [[nodiscard]] Session& session() const { return *session_; }
  void open_experiment(const std::string& name) { session_->choices.open_experiment(name); }
  /// A workspace, a lesson, timings to overlay, or data to run.
  void open_file(const QString& path) { files_->open(path); }
  /// The result on show, if there is one yet.
  [[nodiscard]] SharedResult result() const { return session_->preview.result(); }
  /// Restores the last state from `folder`, and keeps it there from now on.
  void resume(const QString& folder);

 signals:
  /// A device has been lost, and only a new process can have it back.
  void restart_wanted();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void add_menus();
  void place_panels();
  void connect_parts();
  /// The keys of a lesson must not be typed into its code.
  void focus_for_step();
  /// Shows and hides the panels, for exploring, for a lesson or for a projector.
  void arrange();
  void show_presenting(bool presenting);
  void show_error();
  void ask_for_device(const Workspace& workspace, const QString& name);

  // None of these is a widget.
  Session* session_;
  Classroom* classroom_ = new Classroom(*session_, this);
  Presentation* presentation_ = new Presentation(*session_, *classroom_, this);
  SessionState* state_ = new SessionState(*session_, *classroom_, this);
  LessonLoader* lessons_ = new LessonLoader(*session_, *classroom_, this);
  WorkspaceFile* workspace_ = new WorkspaceFile(*session_, *state_, *lessons_, this);
  FileOpener* files_ = new FileOpener(*session_, *workspace_, *lessons_, this);
  StateKeeper* keeper_ = new StateKeeper(*session_, *state_, *lessons_, this);

  EditorPanel* editor_;
  QMenu* write_menu_;
  ExportMenu* export_menu_;
  QMenu* compare_menu_;
  QMenu* lesson_menu_ = nullptr;
  FileMenu* file_menu_;
  ViewMenu* view_menu_;
  ExperimentList* list_;
  PicturePanel* pictures_;
  ParameterPanel* parameters_;
  TimingPanel* timings_;
  RunBar* run_bar_;
  ErrorBanner* banner_;
  /// The lesson's card, and on a projector the step's controls beside it.
  QWidget* lesson_row_;
  QSplitter* middle_;
  /// The experiments, the editor, the middle and the parameters, above the lesson.
  QWidget* work_row_;
  QSplitter* rows_;
  QBoxLayout* columns_ = nullptr;
  /// Of the preferences. Empty until `resume`.
  QString folder_;
  bool close_anyway_ = false;
};

}  // namespace gx::ui
