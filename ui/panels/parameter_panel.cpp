#include "ui/panels/parameter_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>

#include <ranges>

#include "compute/io/data/data.h"
#include "ui/panels/parameter_editor.h"

namespace gx::ui {

ParameterPanel::ParameterPanel(Session& session) : choices_(session.choices) {
  set_role(*this, "card");
  setObjectName("parameters");
  preset_menu_->setAccessibleName(tr("Preset"));
  preset_menu_->setToolTip(tr("Ready-made examples"));
  preset_menu_->setPlaceholderText(tr("Your own settings"));
  preset_menu_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  scroll_->setWidgetResizable(true);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll_->setFocusPolicy(Qt::NoFocus);
  auto* reset = named("reset", new QPushButton(tr("Reset")));
  reset->setToolTip(tr("Back to the preset that you started from"));

  trimmings_ = {make_widget<QLabel>("muted", tr("Preset")), preset_menu_, reset};
  show_all_->hide();

  auto* top = new QVBoxLayout;
  top->setContentsMargins(12, 0, 12, 4);
  top->setSpacing(3);
  top->addWidget(trimmings_.front());
  top->addWidget(preset_menu_);
  auto* bottom = new QHBoxLayout;
  bottom->setContentsMargins(12, 0, 12, 0);
  bottom->addWidget(show_all_);
  bottom->addStretch();
  bottom->addWidget(reset);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(1, 8, 1, 10);
  layout->addLayout(top);
  layout->addWidget(scroll_, 1);
  layout->addLayout(bottom);

  connect(preset_menu_, &QComboBox::activated, &choices_, &Choices::load_preset);
  connect(show_all_, &QPushButton::clicked, this, &ParameterPanel::all_wanted);
  connect(reset, &QPushButton::clicked, this, [this] { choices_.load_preset(choices_.settings().preset()); });
  connect(&choices_, &Choices::experiment_opened, this, &ParameterPanel::show_experiment);
  connect(&choices_, &Choices::settings_changed, this, &ParameterPanel::show_values);
  connect(&choices_, &Choices::resolved, this, &ParameterPanel::show_readings);
  connect(&session.preview, &Preview::failed, this, &ParameterPanel::show_error);
  connect(&choices_, &Choices::replacing_settings, this, [this] {
    // A field that has the focus would keep its text.
    if (auto* field = qobject_cast<QLineEdit*>(window()->focusWidget())) field->clearFocus();
    show_error({});
  });
  connect(&choices_, &Choices::preset_loaded, this, [this] {
    show_error({});
    for (const ParameterSpec& spec : choices_.experiment().parameters) {
      if (spec.section != advanced && choices_.settings().given().contains(spec.name)) unfold(spec);
    }
  });
  show_experiment();
}

void ParameterPanel::show_experiment() {
  show_only({});
  sections_.clear();
  preset_menu_->clear();
  for (const Preset& preset : choices_.experiment().presets) preset_menu_->addItem(qt(preset.label));
  // An old field that loses the focus as it goes must not edit the new experiment.
  for (const ParameterEditor* editor : std::exchange(editors_, {})) editor->disconnect(this);
  scroll_->setWidget(build_editors());
  // New widgets would come after all the window's others.
  QWidget* previous = preset_menu_;
  for (QWidget* control : scroll_->widget()->findChildren<QWidget*>()) {
    if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == window())
      setTabOrder(std::exchange(previous, control), control);
  }
  show_values();
}

QWidget* ParameterPanel::build_editors() {
  const auto column_in = [](QWidget* widget, int margin) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins(margin, 0, margin, 0);
    column->setSpacing(6);
    return column;
  };
  auto* page = make_widget<QWidget>("clear");
  QVBoxLayout* main_column = column_in(page, 12);
  std::map<std::string, QVBoxLayout*> columns{{"", main_column}};
  const auto add_section = [&](const QString& heading) {
    auto* section = new QWidget;
    auto* toggle = named(heading, make_widget<QPushButton>("link", "▸ " + heading));
    toggle->setCheckable(true);
    connect(toggle, &QPushButton::toggled, section, [=](bool open) {
      section->setVisible(open);
      toggle->setText((open ? "▾ " : "▸ ") + heading);
    });
    main_column->addWidget(toggle);
    main_column->addWidget(section);
    section->hide();
    sections_.emplace_back(toggle, section);
    return column_in(section, 0);
  };
  // What is folded away comes last.
  for (const bool folded : {false, true}) {
    for (const ParameterSpec& spec : choices_.experiment().parameters) {
      if (spec.section.empty() == folded) continue;
      if (!columns.contains(spec.section)) columns[spec.section] = add_section(qt(spec.section));
      auto* editor = editors_.emplace_back(new ParameterEditor(spec));
      columns[spec.section]->addWidget(editor);
      connect(editor, &ParameterEditor::edited, this,
              [this, &spec](const QString& text) { choices_.change({{spec.name, text.toStdString()}}); });
    }
  }
  main_column->addStretch();
  return page;
}

void ParameterPanel::show_only(const std::vector<std::string>& names) {
  show_all_->setVisible(!names.empty() && current_zoom() == 1);  // a projector has no room for it
  if (std::exchange(only_, names) == names) return;
  for (QWidget* trimming : trimmings_) trimming->setVisible(names.empty());
  for (ParameterEditor* editor : editors_)
    editor->setVisible(names.empty() || std::ranges::count(names, editor->spec().name) > 0);
  for (const auto& [toggle, section] : sections_) {
    toggle->setVisible(names.empty());
    section->setVisible(
        names.empty() ? toggle->isChecked()
                      : !std::ranges::all_of(section->findChildren<ParameterEditor*>(), &QWidget::isHidden));
  }
  offer_reading_settings();
}

void ParameterPanel::unfold(const ParameterSpec& spec) {
  if (!spec.section.empty()) scroll_->widget()->findChild<QPushButton*>(qt(spec.section))->setChecked(true);
  offer_reading_settings();
}

// They would only take room until there is a file, or a doubt has unfolded them.
void ParameterPanel::offer_reading_settings() {
  auto* toggle = scroll_->findChild<QPushButton*>(reading_section);
  if (toggle == nullptr) return;
  const bool has_file = std::ranges::any_of(choices_.settings().given() | std::views::values, is_saved);
  toggle->setVisible(only_.empty() && (has_file || toggle->isChecked()));
}

void ParameterPanel::keep_focus_in_view() {
  if (QWidget* field = window()->focusWidget(); scroll_->isAncestorOf(field))
    scroll_->ensureWidgetVisible(field);
}

void ParameterPanel::show_values() {
  const ExperimentSettings& settings = choices_.settings();
  for (ParameterEditor* editor : editors_) editor->show_value(qt(settings.text_of(editor->spec())));
  offer_reading_settings();
  const bool untouched = choices_.experiment().presets.at(settings.preset()).settings == settings.given();
  preset_menu_->setCurrentIndex(untouched ? settings.preset() : -1);
}

void ParameterPanel::show_readings(const Parameters& parameters) {
  for (ParameterEditor* editor : editors_) {
    const auto* data = std::get_if<Data>(&parameters.entry(editor->spec().name).value);
    if (editor->show_reading(data != nullptr ? &data->reading : nullptr))
      QTimer::singleShot(50, this, &ParameterPanel::keep_focus_in_view);  // once the text has been wrapped
  }
  show_error({});
  show_values();
}

bool ParameterPanel::shows(const std::string& parameter) const {
  return std::ranges::any_of(editors_, [&](const ParameterEditor* editor) {
    return editor->spec().name == parameter && !editor->isHidden();
  });
}

void ParameterPanel::show_error(const Failure& failure) {
  for (ParameterEditor* editor : editors_) {
    const bool at_fault = editor->spec().name == failure.parameter;
    editor->show_error(at_fault ? qt(failure.message) : QString());
    if (!failure.message.empty()) editor->show_reading(nullptr);
    if (!at_fault || editor->isHidden()) continue;
    unfold(editor->spec());
    QTimer::singleShot(0, editor, [=, this] { scroll_->ensureWidgetVisible(editor); });  // once it has grown
  }
}

}  // namespace gx::ui
