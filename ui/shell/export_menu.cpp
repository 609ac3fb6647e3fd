#include "ui/shell/export_menu.h"

#include <QFileDialog>

#include "compute/core/errors.h"
#include "ui/shell/export.h"
#include "ui/shell/picture_panel.h"
#include "ui/shell/save_file.h"
#include "ui/shell/style.h"
#include "ui/shell/timing_panel.h"

namespace gx::ui {

ExportMenu::ExportMenu(const PicturePanel& pictures, const TimingPanel& timings, QWidget* parent)
    : QMenu(tr("&Export"), parent), pictures_(pictures), timings_(timings) {
  addAction(tr("&Picture…"), Qt::CTRL | Qt::Key_E, this, [this] {
    export_figure(pictures_.picture(), {});
  })->setObjectName("export_picture");
  addAction(tr("&Result as CSV…"), this, &ExportMenu::export_result)->setObjectName("export_result");
  connect(&pictures, &PicturePanel::save_requested, this, &ExportMenu::export_result);
  addAction(tr("Timing &chart…"), this, [this] {
    export_figure(timings_.chart(), "-kernels");
  })->setObjectName("export_chart");
  addAction(tr("&Timings as CSV…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, &ExportMenu::export_timings)
      ->setObjectName("export_timings");
}

void ExportMenu::export_figure(const FigureWidget& widget, const QString& name) {
  if (!pictures_.result()) return emit failed(tr("There is nothing to export until a run has finished."));
  const ExportOptions options{
      .scale = 2, .theme = &current_theme(), .viewpoint = widget.exported_viewpoint()};
  ask_path(
      qt(pictures_.result()->record.experiment) + name,
      {tr("PNG picture (*.png)"), tr("PDF document (*.pdf)"), tr("SVG drawing (*.svg)")},
      [figure = widget.figure(), options](const std::string& path) { save_figure(figure, path, options); });
}

// An output that gathers the others, such as a table, comes before the main one.
void ExportMenu::export_result() {
  const SharedResult result = pictures_.result();
  const std::vector<Output> outputs = result ? result->outputs() : std::vector<Output>();
  if (outputs.empty()) return emit failed(tr("There is no output to export."));
  const Output& output = *std::ranges::max_element(outputs, {}, &Output::on_request);
  ask_path(qt(result->record.experiment + "-" + output.name), {tr("CSV table (*.csv)")},
           [result, output](const std::string& path) {
             save_file(path, [&](const Sink& sink) { write_output_csv(output.value(), sink); });
           });
}

void ExportMenu::export_timings() {
  if (timings_.measurements().empty())
    return emit failed(tr("There are no timings to export yet. Press Measure first."));
  ask_path("timings", {tr("CSV table (*.csv)")},
           [this](const std::string& path) { save_file(path, timing_csv(timings_.measurements())); });
}

void ExportMenu::ask_path(const QString& name, const QStringList& filters,
                          std::function<void(const std::string&)> save) {
  auto* dialog = new QFileDialog(parentWidget(), tr("Export"), folder_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  dialog->selectFile(name);
  const auto use_suffix_of = [dialog](const QString& filter) {
    dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
  };
  use_suffix_of(filters.front());
  connect(dialog, &QFileDialog::filterSelected, dialog, use_suffix_of);
  connect(dialog, &QFileDialog::fileSelected, this, [this, save = std::move(save)](const QString& path) {
    folder_ = QFileInfo(path).path();
    try {
      save(path.toStdString());
      emit saved(path);
    } catch (const InputError& error) {
      emit failed(qt(error.what()));
    }
  });
  dialog->open();
}

}  // namespace gx::ui
