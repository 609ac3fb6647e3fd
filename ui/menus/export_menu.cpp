#include "ui/menus/export_menu.h"

#include <QClipboard>
#include <QGuiApplication>

#include "compute/core/errors.h"
#include "compute/io/settings.h"
#include "compute/io/timings/timing_csv.h"
#include "ui/files/save_file.h"
#include "ui/inside/views.h"
#include "ui/menus/export_dialog.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/timing_panel.h"
#include "ui/session/command_line.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/style.h"

namespace gx::ui {

ExportMenu::ExportMenu(Session& session, QWidget* parent) : QMenu(tr("&Export"), parent), session_(session) {
  connect(&session.service, &RunService::drawn, this, [this](quint64 number, const SharedResult& result) {
    if (!views_to_draw_.contains(number)) return;
    const View view = views_to_draw_.extract(number).mapped();
    add_to_folder(qt(result->record.experiment + "-" + view.name), view.figure(result));
  });
}

void ExportMenu::add_actions(const PicturePanel& pictures, const TimingPanel& timings) {
  const auto add = [this](const QString& text, const char* name, const QKeySequence& keys,
                          const std::function<void()>& act) {
    QAction* action = addAction(text, keys, this, [this, act] {
      session_.messages.clear_error();
      act();
    });
    action->setObjectName(name);
    action->setWhatsThis(tr("Export: %1").arg(text));
  };
  const auto export_chart = [&] {
    const TimingPanel::Tab tab = timings.chart_tab();
    export_figure(timings.figure_of(tab), timings.chart(tab).exported_viewpoint(),
                  qt(timings.view_name(tab)));
  };
  // An enlarged chart has taken the picture's place.
  const FigureWidget& picture = pictures.picture();
  add(tr("&Picture…"), "export_picture", Qt::CTRL | Qt::Key_E, [&, export_chart] {
    pictures.isHidden()
        ? export_chart()
        : export_figure(picture.figure(), picture.exported_viewpoint(), qt(session_.choices.view().name));
  });
  add(tr("Cop&y the picture"), "copy_picture", Qt::CTRL | Qt::SHIFT | Qt::Key_C, [&] {
    const FigureWidget& shown = pictures.isHidden() ? timings.chart(timings.chart_tab()) : picture;
    copy_figure(shown.figure(), options_for(shown.exported_viewpoint()));
  });
  add(tr("Copy the picture as a c&ommand"), "copy_run_command", {}, [this] {
    const Choices& choices = session_.choices;
    const std::optional<Program> program = choices.program();
    copy_command(program ? trace_command_for(*program, choices.view().name)
                         : run_command_for(choices.run(), choices.view().name));
  });
  add(tr("&Result as CSV…"), "export_result", {}, [&] { export_result(); });
  connect(&pictures, &PicturePanel::save_requested, this, &ExportMenu::export_result);
  addSeparator();
  add(tr("Timing &chart…"), "export_chart", {}, export_chart);
  add(tr("Copy the chart as a co&mmand"), "copy_bench_command", {}, [&] { copy_command(timings.command()); });
  add(tr("&Timings as CSV…"), "export_timings", Qt::CTRL | Qt::SHIFT | Qt::Key_E,
      [this] { export_records("timings", session_.logbook.all(), timing_csv); });
  add(tr("Raw &samples as CSV…"), "export_samples", {},
      [this] { export_records("samples", session_.logbook.measurements(), samples_csv); });
  addSeparator();
  add(tr("The whole &lab into a folder…"), "export_lab", {}, [&] { export_lab(timings); });
}

ExportOptions ExportMenu::options_for(const Viewpoint& viewpoint) const {
  ExportOptions options = chosen_.value_or(ExportOptions{.scale = 2});
  if (options.theme != &print_theme()) options.theme = &current_theme();
  options.viewpoint = viewpoint;
  options.title.reset();  // it was another figure's
  return options;
}

void ExportMenu::export_figure(const Figure& figure, const Viewpoint& viewpoint, const QString& name) {
  if (figure.title.isEmpty())
    return session_.messages.report(tr("There is nothing to export until a run has finished."));
  const QString stem = qt(session_.choices.experiment().name) + "-" + name;
  auto* dialog = new ExportDialog(figure, options_for(viewpoint), parentWidget());
  connect(dialog, &ExportDialog::copy_requested, this,
          [this, figure](const ExportOptions& options) { copy_figure(figure, chosen_.emplace(options)); });
  connect(dialog, &ExportDialog::save_requested, this, [this, figure, stem](const ExportOptions& options) {
    chosen_ = options;
    ask_and_save(stem, {tr("PNG picture (*.png)"), tr("PDF document (*.pdf)"), tr("SVG drawing (*.svg)")},
                 [figure, options](const std::string& path) { save_figure(figure, path, options); });
  });
  dialog->open();
}

void ExportMenu::copy_figure(const Figure& figure, const ExportOptions& options) try {
  if (figure.title.isEmpty()) throw InputError("There is nothing to copy until a run has finished.");
  QGuiApplication::clipboard()->setImage(render_figure(figure, options));
  emit session_.messages.noted(tr("Copied the picture"));
} catch (const std::runtime_error& error) {
  session_.messages.report(Failure::from(error), {});
}

void ExportMenu::copy_command(const std::string& command) {
  const bool is_remote = command.find(DeviceId().as_remote().text()) != std::string::npos;
  QGuiApplication::clipboard()->setText(
      qt(command + (is_remote ? " --remote " + shell_word(session_.connection.prefix()) : "")));
  emit session_.messages.noted(tr("Copied the command"));
}

// An output that gathers the others, such as a table, comes before the main one. While a
// sweep is on show, its table does.
void ExportMenu::export_result() {
  const SharedResult result = session_.preview.result();
  std::vector<Output> outputs = result ? result->outputs() : std::vector<Output>();
  if (result) {
    const View& open = session_.choices.view();
    for (const View& view : session_.choices.view_catalog()(result->record.experiment)) {
      if (view.sheet && !view.extras.plan.empty() && view.extras == open.extras &&
          !view.lacks_extras(*result))
        outputs = {{view.name, 0, [result, sheet = view.sheet] { return sheet(*result); }}};
    }
  }
  if (outputs.empty()) return session_.messages.report(tr("There is no output to export."));
  const Output& output = *std::ranges::max_element(outputs, {}, &Output::on_request);
  ask_and_save(qt(result->record.experiment + "-" + output.name), {tr("CSV table (*.csv)")},
               [result, output](const std::string& path) {
                 save_file(path, [&](const Sink& sink) { write_output_csv(output.value(), sink); });
               });
}

void ExportMenu::export_records(const QString& name, const Records& records,
                                std::string (*write)(const Records&)) {
  if (records.empty())
    return session_.messages.report(tr("There are no timings to export yet. Press Measure first."));
  ask_path(parentWidget(), {tr("Export"), QFileDialog::AnyFile, {tr("CSV table (*.csv)")}, folder_, name},
           [=, this](const QString& path) {
             folder_ = QFileInfo(path).path();
             const auto save = [path, write, records] {
               save_file(path.toStdString(), write(records));
               return tr("Saved %1").arg(path);
             };
             session_.background.run(
                 tr("Saving %1").arg(QFileInfo(path).fileName()), save,
                 [this](const QString& note) { emit session_.messages.noted(note); },
                 [this](const QString& reason) { session_.messages.report(reason); });
           });
}

// Into a new folder, since so many files could not each ask before replacing another.
void ExportMenu::export_lab(const TimingPanel& timings) {
  const PathQuestion question{
      .title = tr("Where should the lab's folder go?"), .mode = QFileDialog::Directory, .folder = folder_};
  ask_path(parentWidget(), question, [this, &timings](const QString& parent) {
    folder_ = parent;
    lab_folder_ = parent + "/gpu-explorer-lab";
    for (int copy = 2; QFileInfo::exists(lab_folder_); ++copy)
      lab_folder_ = parent + QString("/gpu-explorer-lab-%1").arg(copy);
    if (!QDir().mkdir(lab_folder_))
      return session_.messages.report(
          tr("cannot make the folder %1: %2").arg(lab_folder_, qt_error_string()));
    for (const auto tab :
         {TimingPanel::kernels, TimingPanel::sweep, TimingPanel::roofline, TimingPanel::samples})
      add_to_folder("timing-" + qt(timings.view_name(tab)), timings.figure_of(tab));
    if (const Records& records = session_.logbook.measurements(); !records.empty()) {
      attempt(lab_folder_ + "/timings.csv",
              [&](const std::string& path) { save_file(path, timing_csv(records)); });
      attempt(lab_folder_ + "/samples.csv",
              [&](const std::string& path) { save_file(path, samples_csv(records)); });
    }
    draw_lab();
  });
}

void ExportMenu::draw_lab() {
  const Choices& choices = session_.choices;
  for (const Experiment& experiment : choices.experiments()) {
    if (experiment.lab != choices.experiment().lab ||
        ladder_of(choices.inventory().kernels, experiment.name, choices.device().backend()).empty())
      continue;
    Run run{experiment.name, choices.entry(experiment.name).settings.given(), choices.device().id,
            &experiment == &choices.experiment() ? choices.kernel() : KernelChoice()};
    run.sources = choices.drafts().sources_for(experiment.name);
    const bool is_users = choices.drafts().find(run.kernel.text()) != nullptr;
    for (const View& view : views_on(run.device, choices.view_catalog()(experiment.name), is_users)) {
      if (!view.extras.measured || !choices.device().is_simulated())
        views_to_draw_[session_.service.draw(view.request(run))] = view;
    }
  }
}

void ExportMenu::add_to_folder(const QString& name, const Figure& figure) {
  if (figure.title.isEmpty()) return;
  for (const char* suffix : {".png", ".pdf", ".svg"})
    attempt(lab_folder_ + "/" + name + suffix,
            [&](const std::string& path) { save_figure(figure, path, options_for({})); });
}

void ExportMenu::attempt(const QString& path, const std::function<void(const std::string&)>& save) try {
  save(path.toStdString());
  emit session_.messages.noted(tr("Saved %1").arg(path));
} catch (const std::runtime_error& error) {
  session_.messages.report(Failure::from(error), {});
}

void ExportMenu::ask_and_save(const QString& name, const QStringList& filters,
                              std::function<void(const std::string&)> save) {
  ask_path(parentWidget(), {tr("Export"), QFileDialog::AnyFile, filters, folder_, name},
           [this, save = std::move(save)](const QString& path) {
             folder_ = QFileInfo(path).path();
             attempt(path, save);
           });
}

}  // namespace gx::ui
