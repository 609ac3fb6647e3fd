#include "ui/shell/main_window.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QCloseEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenuBar>

#include "compute/core/errors.h"
#include "ui/files/background.h"
#include "ui/files/dropped_data.h"
#include "ui/files/state_keeper.h"
#include "ui/lessons/classroom.h"
#include "ui/menus/compare_menu.h"
#include "ui/menus/edit_menu.h"
#include "ui/menus/export_menu.h"
#include "ui/menus/file_menu.h"
#include "ui/menus/help_menu.h"
#include "ui/menus/lesson_menu.h"
#include "ui/menus/view_menu.h"
#include "ui/panels/experiment_list.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/panels/status_line.h"
#include "ui/panels/sweep_form.h"
#include "ui/panels/sweep_page.h"
#include "ui/panels/timing_panel.h"
#include "ui/session/command_line.h"
#include "ui/session/recordings.h"
#include "ui/session/run_controller.h"
#include "ui/session/workbench.h"
#include "ui/shell/arrangement.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {

MainWindow::MainWindow(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service)
    : catalog_(experiments),
      views_(std::move(views)),
      service_(service),
      background_(new Background(this)),
      logbook_(new Logbook(this)),
      experiments_(new ExperimentList(experiments)),
      pictures_(new PicturePanel),
      parameters_(new ParameterPanel),
      export_menu_(new ExportMenu(*logbook_, *background_, this)),
      run_bar_(new RunBar(*export_menu_)),
      workbench_(new Workbench(service, *background_, *logbook_, *parameters_, *run_bar_, this)),
      status_(new StatusLine),
      banner_(new ErrorBanner),
      panels_{*experiments_, *parameters_, *pictures_, *run_bar_, *logbook_},
      classroom_(new Classroom(service, panels_, this)),
      runs_(new RunController(service, panels_, *workbench_, *classroom_, *status_, *banner_, this)),
      state_(experiments, panels_),
      keeper_(new StateKeeper(
          *background_, [this] { return current_workspace(); }, this)),
      file_menu_(new FileMenu(
          experiments, *background_, [this] { return current_workspace(); }, this)),
      view_menu_(new ViewMenu(this)),
      lesson_menu_(new LessonMenu(*classroom_, *background_, experiments, views_, this)) {
  setWindowTitle(tr("GPU Explorer"));
  setWindowIcon(QIcon(":/gpu-explorer.svg"));
  setStatusBar(status_);
  add_menus();
  auto* arrangement = new Arrangement(*this, panels_, workbench_->panel(), *classroom_, *banner_);
  connect(view_menu_, &ViewMenu::presenting_changed, arrangement, &Arrangement::set_presenting);
  connect(arrangement, &Arrangement::leave_wanted, view_menu_, &ViewMenu::stop_presenting);
  connect(arrangement, &Arrangement::noted, status_, &StatusLine::show_note);
  connect_keeper();
  connect_lessons();
  connect_service();
  connect_timings();
  connect_exports();

  connect(experiments_, &ExperimentList::chosen, this, &MainWindow::set_experiment);
  connect(parameters_, &ParameterPanel::preset_loaded, this, [this](const Preset& preset) {
    run_bar_->pick_kernel(preset.kernel);
    pictures_->open_view(preset.view);
  });
  connect(&pictures_->picture(), &FigureWidget::change_requested, parameters_, &ParameterPanel::change);
  connect(runs_, &RunController::restart_wanted, this, &MainWindow::restart_wanted);
  connect(background_, &Background::activity_changed, status_, &StatusLine::show_file_work);
  connect(status_, &StatusLine::busy_changed, run_bar_, &RunBar::set_busy);
  open_experiment(experiments.front().name);
}

void MainWindow::add_menus() {
  menuBar()->addMenu(file_menu_);
  file_menu_->addMenu(export_menu_);
  file_menu_->addSeparator();
  file_menu_->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
  connect(file_menu_, &FileMenu::data_chosen, this, &MainWindow::open_data);
  connect(file_menu_, &FileMenu::noted, status_, &StatusLine::show_note);

  auto* edits = new EditMenu(this);
  menuBar()->addMenu(edits);
  connect(parameters_, &ParameterPanel::edited, edits,
          [=, this](const Settings& before, const Settings& after) {
            edits->record(*experiment_, before, after);
          });
  connect(edits, &EditMenu::settings_wanted, this,
          [this](const Experiment* experiment, const Settings& settings) {
            parameters_->set_settings_of(*experiment, settings);
            open_experiment(experiment->name);
          });
  connect(file_menu_, &FileMenu::opened, this, [=, this](const Workspace& workspace, const QString& name) {
    classroom_->end();
    state_.restore(workspace, name);
    lesson_menu_->receive(workspace.lesson, workspace.step);
    edits->forget();
  });

  menuBar()->addMenu(view_menu_);
  menuBar()->addMenu(lesson_menu_);
  menuBar()->addMenu(&workbench_->menu());
  menuBar()->addMenu(make_help_menu(this));
  addActions(menuBar()->actions());  // so that their keys work while the bar is hidden
}

void MainWindow::connect_keeper() {
  const QString name = tr("the last state");
  connect(keeper_, &StateKeeper::settings_restored, this, [=, this](Workspace workspace) {
    workspace.timings = logbook_->timings();
    classroom_->end();
    state_.restore(workspace, name);
    lesson_menu_->restore(workspace.lesson, workspace.step);
    lesson_menu_->reload();
  });
  connect(keeper_, &StateKeeper::timings_restored, this,
          [=, this](const Timings& timings) { state_.add_timings(timings, name); });
  connect(keeper_, &StateKeeper::not_restored, this, [this](const QString& message) {
    show_message(this, tr("The last state was not restored"), message);
  });
  connect(keeper_, &StateKeeper::noted, status_, &StatusLine::show_note);
}

void MainWindow::connect_lessons() {
  connect(file_menu_, &FileMenu::lesson_chosen, lesson_menu_, &LessonMenu::open_file);
  connect(lesson_menu_, &LessonMenu::file_chosen, this, [this](const QString& path) {
    file_menu_->remember(path);
    lesson_menu_->open_file(path);
  });
}

void MainWindow::connect_service() {
  connect(&service_, &RunService::devices_found, this, [this](const Inventory& inventory) {
    run_bar_->set_inventory(inventory);
    state_.set_devices(inventory.devices);
    classroom_->set_inventory(inventory);
    runs_->start();
  });
  connect(&service_, &RunService::backend_lost, run_bar_, &RunBar::mark_lost);
  connect(&service_, &RunService::activity_changed, this, [this](const QString& activity) {
    status_->show_activity(activity);
    if (!activity.isEmpty()) pictures_->show_notice(activity + "…");
  });
}

void MainWindow::connect_timings() {
  TimingPanel* panel = &workbench_->panel();
  connect(panel, &TimingPanel::problem_wanted, this,
          [this](const SharedRecord& record) { restore_problem(*record); });
  connect(&panel->sweep_page(), &SweepPage::start_requested, this, [this] { show_error({}); });
  connect(&panel->sweep_page(), &SweepPage::stop_requested, runs_, &RunController::stop);
  connect(&workbench_->menu(), &CompareMenu::opened, this,
          [this](const SharedRecord& record, const QString& reading) { show_recording(*record, reading); });
}

void MainWindow::connect_exports() {
  export_menu_->add_actions(*pictures_, workbench_->panel());
  connect(export_menu_, &ExportMenu::failed, this, &MainWindow::show_error);
  connect(export_menu_, &ExportMenu::done, status_, &StatusLine::show_note);
  connect(export_menu_, &ExportMenu::started, this, [this] { show_error({}); });
  connect(export_menu_, &ExportMenu::lab_wanted, this, &MainWindow::draw_lab);
  connect(&service_, &RunService::drawn, this, [this](quint64 number, const SharedResult& result) {
    const View view = views_to_draw_.extract(number).mapped();
    export_menu_->add_to_folder(qt(result->record.experiment + "-" + view.name), view.figure(result));
  });
  connect(export_menu_, &ExportMenu::command_wanted, this, [this](bool of_chart) {
    const QString command = qt(of_chart ? workbench_->chart_command()
                                        : run_command_for(runs_->current_run(), pictures_->view_name()));
    QGuiApplication::clipboard()->setText(command);
    status_->show_note(tr("Copied the command"));
  });
}

void MainWindow::resume(const QString& folder) {
  view_menu_->resume(folder);
  file_menu_->resume(folder);
  keeper_->resume(folder, catalog_);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (background_->busy()) {
    event->ignore();
    status_->show_note(tr("The window closes after this:"));
    // A save that fails meanwhile has to be seen.
    return background_->then([this] {
      if (findChild<QMessageBox*>() == nullptr)
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
  }
  const QString failure = keeper_->flush();
  if (failure.isEmpty() || close_anyway_) return;
  event->ignore();
  const QMessageBox* box = show_message(
      this, tr("Measurements may be lost"),
      tr("The latest timings could not be kept: %1\n\nTo keep them, cancel, and then make room or save the "
         "workspace elsewhere.")
          .arg(failure),
      QMessageBox::Close | QMessageBox::Cancel);
  connect(box->button(QMessageBox::Close), &QAbstractButton::clicked, this, [this] {
    close_anyway_ = true;
    close();
  });
}

Workspace MainWindow::current_workspace() const {
  Workspace workspace = state_.current();
  workspace.lesson = classroom_->lesson() != nullptr ? classroom_->lesson()->file : LessonFile();
  workspace.step = classroom_->lesson() != nullptr ? classroom_->index() : 0;
  return workspace;
}

void MainWindow::open_file(const QString& path) { file_menu_->open_file(path); }

void MainWindow::open_experiment(const std::string& name) { experiments_->select(name); }

SharedResult MainWindow::result() const { return pictures_->result(); }

void MainWindow::set_experiment(const Experiment& experiment) {
  experiment_ = &experiment;
  runs_->set_experiment(experiment);
  parameters_->set_experiment(experiment);
  run_bar_->set_experiment(experiment.name);
  pictures_->set_views(views_(experiment.name));
  if (views_(experiment.name).front().needs_trace) run_bar_->pick_tracing_kernel();
  pictures_->show_notice(qt(experiment.summary));
  workbench_->set_experiment(experiment);
  runs_->settings_changed();
}

void MainWindow::draw_lab() {
  for (const Experiment& experiment : catalog_) {
    if (experiment.lab != experiment_->lab) continue;
    const Run run{experiment.name, parameters_->settings_of(experiment), run_bar_->device(),
                  &experiment == experiment_ ? run_bar_->kernel() : ""};
    for (const View& view : views_(experiment.name)) views_to_draw_[service_.draw(view.request(run))] = view;
  }
}

void MainWindow::show_error(const QString& message) { banner_->show_error(message); }

void MainWindow::open_data(const QString& path) {
  const std::string file = QFileInfo(path).absoluteFilePath().toStdString();
  const auto place = place_for(file, catalog_, *experiment_, parameters_->settings());
  if (!place) return workbench_->menu().open_file(path);
  if (place->experiment != experiment_) open_experiment(place->experiment->name);
  parameters_->change({{place->parameter->name, "@" + file}});
}

void MainWindow::show_recording(const Record& record, const QString& reading) {
  if (std::ranges::count(catalog_, record.experiment, &Experiment::name) == 0)
    return show_error(tr("The file starts with timings of %1, which this program does not have. "
                         "`gpu-explorer plot` draws them.")
                          .arg(qt(record.experiment)));
  open_experiment(record.experiment);
  status_->show_note(tr("Opened %1").arg(reading.isEmpty() ? qt(record.recording) : reading));
  TimingPanel& panel = workbench_->panel();
  if (!record.swept.empty()) panel.sweep_page().form().choose(record.swept);
  panel.open_tab(record.swept.empty() ? TimingPanel::table : TimingPanel::sweep);
}

void MainWindow::restore_problem(const Record& record) try {
  const Settings settings = settings_of(*experiment_, record);
  // The next save would hold that file, and somebody else may have written the timing.
  for (const auto& [name, text] : settings) {
    if (named_file(text)) throw InputError("that timing gives a file for " + name + ", which takes none");
  }
  parameters_->set_settings(settings);
} catch (const InputError& error) {
  show_error(qt(error.what()));
}

}  // namespace gx::ui
