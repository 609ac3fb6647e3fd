#include "ui/editor/source_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>

#include "compute/core/sources.h"
#include "ui/drawing/canvas.h"
#include "ui/editor/highlighter.h"
#include "ui/widgets/style.h"

namespace gx::ui {

SourceView::SourceView()
    : idea_(new QLabel),
      files_(new QComboBox),
      text_(new QPlainTextEdit),
      highlighter_(new Highlighter(text_->document())) {
  idea_->setWordWrap(true);
  files_->setToolTip(tr("The kernel's own files come first, then the rest of its lab."));
  files_->setMaxVisibleItems(24);
  files_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  text_->setObjectName("source");
  text_->setReadOnly(true);
  text_->setAccessibleName(tr("The kernel's source"));
  files_->setAccessibleName(tr("Source file"));

  auto* heading = new QHBoxLayout;
  heading->addWidget(idea_, 1);
  heading->addWidget(files_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 6, 10, 6);
  layout->addLayout(heading);
  layout->addWidget(text_);
  connect(files_, &QComboBox::currentIndexChanged, this, &SourceView::show_file);
}

void SourceView::show_kernel(const KernelInfo& kernel) {
  if (std::exchange(kernel_path_, kernel.source_path) == kernel.source_path) return;
  idea_->setText(QString("<b>%1</b>&ensp;%2").arg(qt(kernel.name), qt(kernel.idea).toHtmlEscaped()));

  const QString lab = qt(kernel.source_path).section('/', 0, 1) + '/';
  const auto add = [&](const QString& path) {
    if (path.startsWith(lab) && files_->findData(path) < 0) files_->addItem(path.mid(lab.size()), path);
  };
  files_->clear();
  for (const std::string& path : source_files_of(kernel)) add(qt(path));
  files_->insertSeparator(files_->count());
  for (const auto& source : embedded_sources()) add(qt(source.first));
}

void SourceView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange) highlighter_->rehighlight();
}

void SourceView::show_file() {
  const auto source = embedded_sources().find(files_->currentData().toString().toStdString());
  text_->setPlainText(source == embedded_sources().end() ? QString() : qt(source->second));
}

}  // namespace gx::ui
