#include "ui/widgets/file_dialog.h"

namespace gx::ui {

void ask_path(QWidget* parent, const PathQuestion& question,
              const std::function<void(const QString&)>& take) {
  auto* dialog = new QFileDialog(parent, question.title, question.folder);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(question.mode);
  dialog->setOption(QFileDialog::ShowDirsOnly, question.mode == QFileDialog::Directory);
  if (question.mode == QFileDialog::ExistingFile)
    dialog->setNameFilters(question.filters + QStringList(QObject::tr("All files (*)")));
  if (question.mode == QFileDialog::AnyFile) {
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(question.filters);
    dialog->selectFile(question.suggested_name);
    const auto use_suffix_of = [dialog](const QString& filter) {
      dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    use_suffix_of(question.filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, use_suffix_of);
  }
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, take, Qt::QueuedConnection);
  dialog->open();
}

}  // namespace gx::ui
