#include "ui/editor/source_view.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

#include "compute/core/sources.h"
#include "ui/drawing/canvas.h"
#include "ui/editor/code_pane.h"
#include "ui/editor/search_box.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

QString text_of(const std::string& path) {
  const auto source = embedded_sources().find(path);
  return source == embedded_sources().end() ? QString() : qt(source->second);
}

QString chosen_text(const QComboBox& files) { return text_of(files.currentData().toString().toStdString()); }

/// That of the nearest of our rungs below that solves the same problem. Below the first lies the reference.
std::string file_below(const Result& result) {
  std::string file = result.setup.experiment->reference_source;
  for (const KernelInfo& rung : result.ladder) {
    if (rung.id() == result.record.kernel.id()) break;
    if (!rung.is_library && rung.refusal(*result.setup.problem, result.record.device).empty())
      file = source_files_of(rung).front();
  }
  return file;
}

QComboBox* make_file_list(const char* name, const QString& title, const QString& help) {
  auto* files = new QComboBox;
  files->setObjectName(name);
  files->setAccessibleName(title);
  files->setToolTip(help);
  files->setMaxVisibleItems(24);
  files->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  return files;
}

/// `first`, and then the other files of its lab.
void list_files(QComboBox& files, const QString& lab, const std::vector<std::string>& first) {
  const QSignalBlocker blocker(files);
  const auto add = [&](const QString& path) {
    if (path.startsWith(lab) && files.findData(path) < 0) files.addItem(path.mid(lab.size()), path);
  };
  files.clear();
  for (const std::string& path : first) add(qt(path));
  files.insertSeparator(files.count());
  for (const auto& source : embedded_sources()) add(qt(source.first));
}

}  // namespace

SourceView::SourceView()
    : idea_(new QLabel),
      files_(make_file_list("source_file", tr("Source file"),
                            tr("The kernel's own files come first, then the rest of its lab."))),
      older_files_(make_file_list("older_file", tr("File to compare with"),
                                  tr("The rung below comes first, then the rest of the lab."))),
      modes_(new QButtonGroup(this)),
      code_(new CodePane),
      reference_(new CodePane),
      search_(new SearchBox(*code_)),
      copy_(named("edit_copy", make_widget<QPushButton>("primary", tr("Edit a copy")))) {
  idea_->setObjectName("kernel_idea");
  idea_->setWordWrap(true);
  code_->setObjectName("source");
  code_->setAccessibleName(tr("The kernel's source"));
  reference_->setObjectName("reference");
  reference_->setAccessibleName(tr("The plain reference"));

  auto* heading = new QHBoxLayout;
  heading->addWidget(idea_, 1);
  heading->addWidget(files_);
  heading->addWidget(copy_);
  auto* tools = new QHBoxLayout;
  const auto add_mode = [&](Mode mode, const char* name, const QString& label, const QString& help) {
    auto* button = make_widget<QPushButton>("choice", label);
    button->setObjectName(name);
    button->setToolTip(help);
    button->setCheckable(true);
    button->setChecked(mode == alone);
    modes_->addButton(button, mode);
    tools->addWidget(button);
  };
  add_mode(alone, "source_alone", tr("Kernel"), tr("The code alone"));
  add_mode(beside_reference, "source_reference", tr("With reference"),
           tr("Beside it, the same problem solved on one CPU core"));
  add_mode(changes, "source_changes", tr("Changes"),
           tr("Against the rung below: + marks a new line, and − one that went"));
  tools->addWidget(older_files_);
  tools->addStretch(1);
  tools->addWidget(search_);
  auto* panes = new QSplitter;
  panes->addWidget(code_);
  panes->addWidget(reference_);
  panes->setChildrenCollapsible(false);
  panes->setSizes({5500, 4500});

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(16, 4, 10, 4);
  layout->setSpacing(4);
  layout->addLayout(heading);
  layout->addLayout(tools);
  layout->addWidget(panes, 1);
  for (const QComboBox* list : {files_, older_files_})
    connect(list, &QComboBox::currentIndexChanged, this, &SourceView::show_file);
  connect(modes_, &QButtonGroup::idClicked, this, &SourceView::show_file);
  connect(modes_, &QButtonGroup::idClicked, this, &SourceView::width_wanted);
  connect(copy_, &QPushButton::clicked, this, [this] { emit copy_wanted(KernelInfo(*copyable_rung())); });
  show_file();
}

void SourceView::show_kernel(const Result& result) {
  const KernelInfo& kernel = result.record.kernel;
  if (kernel.users_source) return;  // the editor shows it
  const std::pair wanted(kernel.id(), file_below(result));
  if (std::exchange(shown_, wanted) == wanted) return;
  idea_->setText(
      QString("<b>%1</b>&ensp;%2").arg(qt(kernel.name).toHtmlEscaped(), qt(kernel.idea).toHtmlEscaped()));
  reference_->show_lines(numbered_lines(text_of(result.setup.experiment->reference_source)));
  const QString lab = qt(kernel.source_path).section('/', 0, -3) + '/';
  list_files(*files_, lab, source_files_of(kernel));
  list_files(*older_files_, lab, {wanted.second});
  show_file();
}

void SourceView::show_file() {
  const int mode = modes_->checkedId();
  reference_->setVisible(mode == beside_reference);
  older_files_->setVisible(mode == changes);
  const QString text = chosen_text(*files_);
  code_->show_lines(mode == changes ? only_changes(line_diff(chosen_text(*older_files_), text))
                                    : numbered_lines(text));
  search_->search();
  copy_->setVisible(copyable_rung() != nullptr);
}

const KernelInfo* SourceView::copyable_rung() const {
  const auto rung =
      std::ranges::find(copyable_, files_->currentData().toString().toStdString(), &KernelInfo::main_source);
  return rung == copyable_.end() ? nullptr : &*rung;
}

bool SourceView::wants_width() const { return reference_->isVisible(); }

}  // namespace gx::ui
