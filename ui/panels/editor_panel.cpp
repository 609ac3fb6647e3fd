#include "ui/panels/editor_panel.h"

#include <QBoxLayout>
#include <QFileInfo>

#include "compute/users/user_kernel.h"
#include "ui/editor/constant_slider.h"
#include "ui/editor/search_box.h"
#include "ui/widgets/file_dialog.h"
#include "ui/widgets/message_box.h"

namespace gx::ui {

EditorPanel::EditorPanel(Session& session, SourceFiles& files)
    : session_(session), choices_(session.choices), files_(files), constants_(new ConstantSlider(*editor_)) {
  set_role(*this, "card");
  setMinimumWidth(380);
  setFocusProxy(editor_);
  title_->setTextFormat(Qt::PlainText);
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  editor_->setAccessibleName(tr("Your code"));
  settings_->setCheckable(true);
  settings_->setToolTip(tr("Show the experiment's parameters"));
  printed_->setAccessibleName(tr("What it printed"));
  printed_->setReadOnly(true);
  printed_->setFont(code_font(12));
  printed_->setMaximumHeight(96);
  printed_->hide();
  auto* save_button = named("save_draft", make_widget<QPushButton>("choice", tr("Save")));
  auto* close_button = named("close_draft", make_widget<QPushButton>("choice", tr("Close")));
  save_button->setToolTip(tr("To a file of its own (Ctrl+S). Until then, the window keeps it."));
  close_button->setToolTip(tr("Take it off the ladder. To keep it there, choose another kernel instead."));
  auto* search = new SearchBox(*editor_);
  search->setMaximumWidth(190);

  auto* tools = new QHBoxLayout(tools_);
  tools->setContentsMargins({});
  tools->addWidget(title_, 1);
  for (QWidget* tool : std::initializer_list<QWidget*>{search, settings_, save_button, close_button})
    tools->addWidget(tool);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(10, 6, 8, 6);
  layout->setSpacing(5);
  layout->addWidget(tools_);
  layout->addWidget(doubt_);
  layout->addWidget(editor_, 1);
  layout->addWidget(printed_);
  layout->addWidget(constants_);

  connect(editor_, &CodeEditor::textChanged, search, &SearchBox::forget);
  connect(this, &EditorPanel::changed, search, &SearchBox::forget);
  connect(editor_, &CodeEditor::typed, this, [this] {
    choices_.drafts().edit(name_, editor_->text().toStdString());
    constants_->list_constants();
    show_title();
  });
  connect(editor_, &CodeEditor::cursorPositionChanged, this, [this](int line) {
    // The picture stays where it is while a line that runs nothing, such as a declaration, is edited.
    if (editor_->marks().empty() || editor_->marks().contains(line + 1)) emit line_chosen(line + 1);
  });
  connect(editor_, &CodeEditor::save_wanted, this, [this] { save(false); });
  connect(save_button, &QPushButton::clicked, this, [this] { save(false); });
  connect(close_button, &QPushButton::clicked, this, &EditorPanel::close_draft);
  connect(settings_, &QPushButton::toggled, this, &EditorPanel::changed);
  for (const auto signal : {&Choices::kernel_picked, &Choices::device_picked, &Choices::experiment_opened})
    connect(&choices_, signal, this, &EditorPanel::show_draft);
  connect(&choices_.drafts(), &Drafts::name_freed, editor_, &CodeEditor::forget_file);
  connect(&choices_.drafts(), &Drafts::file_changed, this, &EditorPanel::show_draft);
  connect(&choices_.drafts(), &Drafts::changed, this, &EditorPanel::show_draft);
  connect(&session.preview, &Preview::result_changed, this, &EditorPanel::show_run);
  connect(&session.preview, &Preview::failed, this, [this](const Failure& failure) {
    if (has_draft()) editor_->show_marks(marks_of({.findings = failure.findings}, name_));
  });
}

void EditorPanel::show_draft() {
  const Draft* draft = choices_.draft();
  name_ = draft == nullptr ? "" : draft->source.name;
  if (draft != nullptr) {
    editor_->set_gutter_wanted(choices_.device().is_simulated());
    editor_->show_file(name_, qt(draft->source.text()));
    constants_->list_constants();
    settings_->setHidden(draft->is_program());
    doubt_->show_error(draft->doubt());
    doubt_->offer(tr("Run this code"), [this] { choices_.drafts().allow(name_); });
    show_title();
  }
  emit changed();
}

void EditorPanel::show_title() {
  const Draft& draft = *choices_.drafts().find(name_);
  title_->setText(qt(name_) + (draft.is_saved       ? ""
                               : draft.path.empty() ? tr(" (no file yet)")
                                                    : tr(" (edited)")));
  title_->setToolTip(as_plain_tip(qt(draft.path)));
}

void EditorPanel::show_run() {
  if (!has_draft()) return;
  const SharedResult& result = session_.preview.result();
  const SharedProgramRun& program = session_.preview.program_run();
  const std::string printed = program  ? program->output + program->error_output
                              : result ? result->printed
                                       : "";
  constexpr std::size_t longest_shown = 1 << 16;
  printed_->setPlainText(qt(printed.substr(0, longest_shown)) + (printed.size() > longest_shown ? "…" : ""));
  printed_->setHidden(printed.empty());
  const Simulation seen = program  ? program->simulation
                          : result ? result->simulation.value_or(Simulation())
                                   : Simulation();
  // The marks of an older text would stand on the wrong lines.
  const auto text = seen.sources.find(name_);
  if (text == seen.sources.end() || qt(text->second) == editor_->text())
    editor_->show_marks(marks_of(seen, name_));
}

void EditorPanel::save(bool asks_for_path) {
  const Draft* draft = choices_.draft();
  if (draft == nullptr) return;
  if (!asks_for_path && !draft->path.empty()) return files_.save(name_, qt(draft->path));
  const QString filter = is_opencl(draft->source) ? tr("OpenCL C (*.cl)") : tr("CUDA (*.cu)");
  ask_path(
      window(),
      {tr("Save the code"), QFileDialog::AnyFile, {filter}, QFileInfo(qt(draft->path)).path(), qt(name_)},
      [this, name = name_](const QString& path) { files_.save(name, path); });
}

void EditorPanel::close_draft() {
  const Draft* draft = choices_.draft();
  if (draft == nullptr) return;
  const auto close = [this, name = name_] { choices_.drafts().close(name); };
  if (draft->is_saved) return close();
  QMessageBox* box = ask(window(), tr("Unsaved code"),
                         tr("%1 is not saved. If you close it, your changes are lost.").arg(qt(name_)),
                         QMessageBox::Discard, close);
  QPushButton* save_button = box->addButton(QMessageBox::Save);
  box->setDefaultButton(save_button);
  connect(save_button, &QPushButton::clicked, this, [this] { save(false); });
}

}  // namespace gx::ui
