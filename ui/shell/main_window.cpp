#include "ui/shell/main_window.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QInputDialog>
#include <QMenuBar>
#include <QSplitter>

#include "ui/editor/source_view.h"
#include "ui/menus/connect_dialog.h"
#include "ui/menus/export_menu.h"
#include "ui/menus/menus.h"
#include "ui/menus/view_menu.h"
#include "ui/panels/editor_panel.h"
#include "ui/panels/experiment_list.h"
#include "ui/panels/lesson_card.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/panels/status_line.h"
#include "ui/panels/timing_panel.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {
namespace {

/// Returns whether any has come or gone.
bool show_parts(QSplitter& splitter, std::array<bool, 2> shown) {
  bool moved = false;
  for (int part = 0; part < splitter.count(); ++part) {
    moved |= splitter.widget(part)->isHidden() == shown.at(part);
    splitter.widget(part)->setVisible(shown.at(part));
  }
  return moved;
}

}  // namespace

MainWindow::MainWindow(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service)
    : session_(new Session(experiments, std::move(views), service, this)),
      editor_(new EditorPanel(*session_, files_->sources())),
      write_menu_(make_write_menu(*session_, *files_, *editor_, this)),
      export_menu_(new ExportMenu(*session_, this)),
      compare_menu_(make_compare_menu(session_->logbook, *files_, this)),
      file_menu_(new FileMenu(*files_, *workspace_, this)),
      view_menu_(new ViewMenu(*presentation_, this)),
      list_(new ExperimentList(session_->choices)),
      pictures_(new PicturePanel(*session_, *classroom_)),
      parameters_(new ParameterPanel(*session_)),
      timings_(new TimingPanel(*session_, *presentation_, *compare_menu_)),
      run_bar_(new RunBar(*session_, *write_menu_, *export_menu_)),
      banner_(new ErrorBanner),
      lesson_row_(new QWidget),
      middle_(new QSplitter(Qt::Vertical)),
      work_row_(new QWidget),
      rows_(new QSplitter(Qt::Vertical)) {
  setWindowTitle(tr("GPU Explorer"));
  setWindowIcon(QIcon(":/gpu-explorer.svg"));
  connect_parts();
  add_menus();
  place_panels();
  arrange();
}

void MainWindow::connect_parts() {
  auto* status = new StatusLine(*session_);
  setStatusBar(status);
  connect(status, &StatusLine::busy_changed, run_bar_, &RunBar::set_busy);
  connect(&session_->messages, &Messages::error_changed, this, &MainWindow::show_error);
  connect(&session_->messages, &Messages::warned, this,
          [this](const QString& title, const QString& text) { show_message(this, title, text); });
  connect(presentation_, &Presentation::changed, this, &MainWindow::arrange);
  connect(editor_, &EditorPanel::changed, this, &MainWindow::arrange);
  connect(classroom_, &Classroom::line_marked, editor_, &EditorPanel::go_to_line);
  connect(classroom_, &Classroom::step_entered, this, &MainWindow::focus_for_step, Qt::QueuedConnection);
  connect(editor_, &EditorPanel::line_chosen, pictures_, &PicturePanel::show_line);
  connect(&pictures_->source(), &SourceView::width_wanted, this, &MainWindow::arrange, Qt::QueuedConnection);
  connect(presentation_, &Presentation::presenting_changed, this, &MainWindow::show_presenting);
  connect(parameters_, &ParameterPanel::all_wanted, presentation_, &Presentation::toggle_all_controls);
  connect(state_, &SessionState::device_missing, this, &MainWindow::ask_for_device);
  connect(files_, &FileOpener::recording_opened, timings_, &TimingPanel::show_recording);
  connect(workspace_, &WorkspaceFile::path_changed, this, [this](const QString& path) {
    setWindowTitle(tr("%1 – GPU Explorer").arg(QFileInfo(path).fileName()));
  });
}

void MainWindow::add_menus() {
  export_menu_->add_actions(*pictures_, *timings_);
  file_menu_->addMenu(export_menu_);
  file_menu_->addSeparator();
  QAction* connect_action = file_menu_->addAction(tr("&Connect to another machine…"), this, [this] {
    ask_to_connect(session_->connection, folder_, this);
  });
  connect_action->setObjectName("connect");
  connect(run_bar_, &RunBar::connect_wanted, connect_action, &QAction::trigger);
  file_menu_->addSeparator();
  file_menu_->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
  lesson_menu_ = make_lesson_menu(*classroom_, *lessons_, *file_menu_, this);
  for (QMenu* menu :
       std::initializer_list<QMenu*>{file_menu_, make_edit_menu(session_->history, this), write_menu_,
                                     view_menu_, lesson_menu_, compare_menu_, make_help_menu(this)})
    menuBar()->addMenu(menu);
  addActions(menuBar()->actions());  // so that their keys work while the bar is hidden
  add_teaching_keys(*session_, *presentation_, this);
}

void MainWindow::place_panels() {
  auto* row = new QHBoxLayout(lesson_row_);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(8);
  row->addWidget(new LessonCard(*classroom_), 1);
  lesson_row_->setMinimumHeight(150);
  for (QSplitter* splitter : {middle_, rows_}) {
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(8);
  }
  middle_->addWidget(pictures_);
  middle_->addWidget(timings_);
  rows_->addWidget(work_row_);
  rows_->addWidget(lesson_row_);

  setCentralWidget(new QWidget);
  (new QVBoxLayout(centralWidget()))->addWidget(rows_, 1);
  columns_ = new QHBoxLayout(work_row_);
  columns_->setContentsMargins({});
  columns_->setSpacing(8);
  columns_->addWidget(list_);
  auto* centre = new QVBoxLayout;
  centre->addWidget(banner_);
  auto* beside = new QSplitter;
  beside->setChildrenCollapsible(false);
  beside->setHandleWidth(8);
  beside->addWidget(editor_);
  beside->addWidget(middle_);
  beside->setSizes({4900, 5100});
  centre->addWidget(beside, 1);
  columns_->addLayout(centre, 1);
  columns_->addWidget(parameters_);
  addToolBar(run_bar_);
  setMinimumSize(1000, 620);
  list_->setFocus();
}

void MainWindow::arrange() {
  const bool teaching = presentation_->teaching();
  const bool presenting = presentation_->presenting();
  const bool enlarged = presentation_->timings_enlarged();
  const bool editing = editor_->has_draft() && presentation_->shows_editor();
  for (QWidget* part : std::initializer_list<QWidget*>{menuBar(), run_bar_}) part->setHidden(presenting);
  list_->setHidden(presenting || editing || classroom_->is_apart_from_labs());
  const bool editor_moved = editor_->isHidden() == editing;
  editor_->setVisible(editing);
  if (editor_moved && editing && !classroom_->is_apart_from_labs()) editor_->setFocus();
  statusBar()->setHidden(presenting && teaching);
  centralWidget()->layout()->setContentsMargins(presenting ? QMargins(6, 6, 6, 6) : QMargins(8, 2, 10, 2));
  editor_->set_tools_wanted(!presenting);
  pictures_->set_tabs_wanted(!presenting || !teaching);

  const std::vector<std::string> controls = presentation_->controls();
  QLayout* home = presenting && !controls.empty() ? lesson_row_->layout() : columns_;
  if (home->indexOf(parameters_) < 0) home->addWidget(parameters_);
  parameters_->show_only(controls);
  parameters_->setVisible(presentation_->shows_parameters() && !pictures_->source().wants_width() &&
                          (!editing || editor_->wants_parameters()));

  const bool is_inside_only = editing && session_->choices.device().is_simulated();
  // Only the ratio of two sizes counts.
  if (show_parts(*middle_, {!enlarged, presentation_->shows_timings() && !is_inside_only}) || editor_moved)
    middle_->setSizes({7200, editing ? 5200 : 2800});
  if (show_parts(*rows_, {enlarged || presentation_->shows_picture(), teaching}))
    rows_->setSizes({7450, 2550});
}

void MainWindow::focus_for_step() {
  if (!classroom_->is_apart_from_labs()) return;
  const bool is_for_typing = classroom_->step().is_exercise() && !presentation_->presenting();
  (is_for_typing ? editor_ : centralWidget())->setFocus();
}

void MainWindow::show_presenting(bool presenting) {
  setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
  // A field with the focus would keep the arrow keys.
  if (presenting) centralWidget()->setFocus();
  emit session_->messages.noted(presenting ? tr("← → views   C controls   Esc leaves") : QString());
}

void MainWindow::show_error() {
  Messages& messages = session_->messages;
  const Failure& error = messages.error();
  const bool is_shown = editor_->isHidden() ? parameters_->shows(error.parameter) : !error.findings.empty();
  banner_->show_error(is_shown ? QString() : qt(error.message));
  if (error.kind == Failure::Kind::too_long) banner_->offer(tr("Run anyway"), [&] { messages.run_anyway(); });
  if (error.kind == Failure::Kind::device_lost)
    banner_->offer(tr("Restart, and keep my work"), [this] { emit restart_wanted(); });
  if (!error.is_the_links()) return;
  Connection& link = session_->connection;
  const bool lacks_agent = error.kind == Failure::Kind::agent_missing;
  if (link.prefix().empty())
    return banner_->offer(tr("Connect…"), [&] { ask_to_connect(link, folder_, this); });
  banner_->offer(lacks_agent ? tr("Copy the agent there") : tr("Connect again"),
                 [&link, lacks_agent] { link.open(link.prefix(), lacks_agent); });
}

void MainWindow::ask_for_device(const Workspace& workspace, const QString& name) {
  if (workspace.device.is_remote()) {
    const QString lack =
        tr("The device of %1, %2, is on another machine.").arg(name, qt(workspace.device_name));
    return session_->messages.report({Failure::Kind::link_lost, lack.toStdString()}, {});
  }
  Choices& choices = session_->choices;
  const auto title_of = [](const DeviceInfo& device) { return qt(device.id.text() + "  " + device.name); };
  QStringList titles;
  for (const DeviceInfo& device : choices.inventory().devices) titles << title_of(device);
  auto* dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("The device is missing"));
  dialog->setLabelText(tr("<p>The device of %1, %2 (%3), is not on this machine.</p><p>Run on:</p>")
                           .arg(name.toHtmlEscaped(), qt(workspace.device_name).toHtmlEscaped(),
                                qt(workspace.device.text()).toHtmlEscaped()));
  dialog->setComboBoxItems(titles);
  dialog->setTextValue(title_of(choices.device()));
  connect(dialog, &QInputDialog::textValueSelected, &choices, [&choices, titles](const QString& title) {
    choices.pick_device(choices.inventory().devices.at(titles.indexOf(title)).id);
  });
  dialog->open();
}

void MainWindow::resume(const QString& folder) {
  folder_ = folder;
  view_menu_->resume(folder);
  file_menu_->resume(folder);
  workspace_->set_data_folder(folder + "/data");
  keeper_->resume(folder);
  mark_finished_lessons(*lesson_menu_, *classroom_, folder);
  if (QWidget* welcome = make_welcome(*classroom_, *presentation_, *lessons_, folder))
    qobject_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, welcome);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (session_->background.busy()) {
    event->ignore();
    emit session_->messages.noted(tr("The window closes after this:"));
    // A save that fails meanwhile has to be seen.
    return session_->background.then([this] {
      if (findChild<QMessageBox*>() == nullptr)
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
  }
  const QString failure = keeper_->flush();
  if (failure.isEmpty() || close_anyway_) return;
  event->ignore();
  ask(this, tr("Measurements may be lost"),
      tr("The latest timings or edits could not be kept: %1\n\nTo keep them, cancel, and then make room or "
         "save the "
         "workspace elsewhere.")
          .arg(failure),
      QMessageBox::Close, [this] {
        close_anyway_ = true;
        close();
      });
}

}  // namespace gx::ui
