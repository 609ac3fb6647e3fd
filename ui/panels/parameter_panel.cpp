#include "ui/panels/parameter_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

#include <ranges>

#include "compute/io/data/data.h"
#include "compute/io/settings.h"
#include "ui/drawing/canvas.h"
#include "ui/panels/parameter_editor.h"
#include "ui/panels/slider_stops.h"
#include "ui/widgets/style.h"

namespace gx::ui {

ParameterPanel::ParameterPanel()
    : show_all_(make_widget<QPushButton>("link", tr("Show all parameters"))),
      preset_menu_(new QComboBox),
      scroll_(new QScrollArea) {
  set_role(*this, "card");
  setObjectName("parameters");
  preset_menu_->setObjectName("preset");
  preset_menu_->setAccessibleName(tr("Preset"));
  preset_menu_->setToolTip(tr("Ready-made examples"));
  preset_menu_->setPlaceholderText(tr("Your own settings"));
  preset_menu_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  scroll_->setWidgetResizable(true);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll_->setFocusPolicy(Qt::NoFocus);
  auto* reset = new QPushButton(tr("Reset"));
  reset->setObjectName("reset");
  reset->setToolTip(tr("Back to the preset that you started from"));

  trimmings_ = {make_widget<QLabel>("muted", tr("Preset")), preset_menu_, reset};
  show_all_->setObjectName("show_all");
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

  connect(preset_menu_, &QComboBox::activated, this, &ParameterPanel::load_preset);
  connect(show_all_, &QPushButton::clicked, this, &ParameterPanel::all_wanted);
  connect(reset, &QPushButton::clicked, this, [this] { load_preset(presets_[experiment_]); });
}

void ParameterPanel::set_experiment(const Experiment& experiment) {
  show_only({});
  sections_.clear();
  experiment_ = &experiment;
  settings_.try_emplace(experiment_, experiment.presets.front().settings);
  resolved_.clear();
  preset_menu_->clear();
  for (const Preset& preset : experiment.presets) preset_menu_->addItem(qt(preset.label));
  // An old field that loses the focus as it goes must not edit the new experiment.
  for (const ParameterEditor* editor : std::exchange(editors_, {})) editor->disconnect(this);
  scroll_->setWidget(build_editors());
  // New widgets would come after all the window's others.
  QWidget* previous = preset_menu_;
  for (QWidget* control : scroll_->widget()->findChildren<QWidget*>()) {
    if ((control->focusPolicy() & Qt::TabFocus) != 0 && control->window() == window())
      setTabOrder(std::exchange(previous, control), control);
  }
  refresh();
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
    auto* toggle = make_widget<QPushButton>("link", "▸ " + heading);
    toggle->setObjectName(heading);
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
    for (const ParameterSpec& spec : experiment_->parameters) {
      if (spec.section.empty() == folded) continue;
      if (!columns.contains(spec.section)) columns[spec.section] = add_section(qt(spec.section));
      auto* editor = editors_.emplace_back(new ParameterEditor(spec));
      columns[spec.section]->addWidget(editor);
      connect(editor, &ParameterEditor::edited, this,
              [this, &spec](const QString& text) { change({{spec.name, text.toStdString()}}); });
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
  const bool has_file = std::ranges::any_of(settings() | std::views::values, is_saved);
  toggle->setVisible(only_.empty() && (has_file || toggle->isChecked()));
}

void ParameterPanel::keep_focus_in_view() {
  if (QWidget* field = window()->focusWidget(); scroll_->isAncestorOf(field))
    scroll_->ensureWidgetVisible(field);
}

void ParameterPanel::load_preset(int index) {
  presets_[experiment_] = index;
  emit edited(settings(), experiment_->presets.at(index).settings);
  settings_[experiment_] = experiment_->presets.at(index).settings;
  show_error({}, {});
  resolved_.clear();
  for (const ParameterSpec& spec : experiment_->parameters) {
    if (spec.section != advanced && settings().contains(spec.name)) unfold(spec);
  }
  refresh();
  emit preset_loaded(experiment_->presets.at(index));
  emit changed();
}

void ParameterPanel::change(const Settings& changes) {
  const Settings before = settings();
  for (const auto& [name, text] : changes) {
    const ParameterSpec& spec = find_parameter(*experiment_, name);
    edit(settings_[experiment_], spec, text);
    if (spec.kind == ParameterKind::table) resolved_.clear();
  }
  emit edited(before, settings());
  refresh();
  emit changed();
}

Settings ParameterPanel::settings_without(const std::vector<std::string>& names) const {
  Settings rest = settings();
  for (const std::string& name : names) edit(rest, find_parameter(*experiment_, name), {});
  for (const std::string& name : names) rest.erase(name);
  return rest;
}

const Settings& ParameterPanel::settings_of(const Experiment& experiment) const {
  return settings_.contains(&experiment) ? settings_.at(&experiment) : experiment.presets.front().settings;
}

void ParameterPanel::set_settings(const Settings& settings) {
  emit edited(this->settings(), settings);
  set_settings_of(*experiment_, settings);
}

void ParameterPanel::set_settings_of(const Experiment& experiment, const Settings& settings) {
  if (&experiment != experiment_) {
    settings_[&experiment] = settings;
    return;
  }
  // A field that has the focus would keep its text.
  if (auto* field = qobject_cast<QLineEdit*>(window()->focusWidget())) field->clearFocus();
  settings_[experiment_] = settings;
  resolved_.clear();
  show_error({}, {});
  refresh();
  emit changed();
}

const ParameterSpec* ParameterPanel::table_over(const Settings& settings, const ParameterSpec& spec) const {
  const auto table = std::ranges::find_if(experiment_->parameters, [&](const ParameterSpec& other) {
    return settings.contains(other.name) && std::ranges::count(other.columns, spec.name) > 0;
  });
  return table == experiment_->parameters.end() ? nullptr : &*table;
}

// What was decided for another file, or came with the preset, must not bend the new one.
void ParameterPanel::forget_old_file(Settings& settings, const ParameterSpec& spec) const {
  const int preset = presets_.contains(experiment_) ? presets_.at(experiment_) : 0;
  const Settings& example = experiment_->presets.at(preset).settings;
  std::erase_if(settings, [&](const auto& setting) {
    const ParameterSpec& other = find_parameter(*experiment_, setting.first);
    return other.section == reading_section || other.kind == ParameterKind::date ||
           std::ranges::count(spec.columns, other.name) > 0 ||
           (other.name == "type" && std::ranges::count(example, setting) > 0);
  });
}

void ParameterPanel::edit(Settings& settings, const ParameterSpec& spec, const std::string& text) const {
  const auto is_number = [this](const std::string& name) {
    return find_parameter(*experiment_, name).kind <= ParameterKind::real;
  };
  // What stood in for this parameter goes, but the other sizes that it set stay as they were.
  // A table stays if the parameter fills a column that it lacks.
  const bool fills = !resolved_.contains(spec.name) || !resolved_.at(spec.name).empty();
  for (const ParameterSpec& other : experiment_->parameters) {
    if (fills && &other == table_over(settings, spec)) continue;
    if (std::ranges::count(other.replaces, spec.name) == 0 || settings.erase(other.name) == 0) continue;
    for (const std::string& name : other.replaces) {
      // A table's length is no number of random options.
      const bool carries = other.columns.empty() || std::ranges::count(other.columns, name) > 0;
      if (carries && is_number(name) && resolved_.contains(name) && !resolved_.at(name).empty())
        settings[name] = resolved_.at(name);
    }
  }
  for (const std::string& name : spec.replaces) {
    if (is_number(name)) settings.erase(name);
  }
  for (const std::string& name : spec.resets) settings.erase(name);
  if (spec.is_data() && is_saved(text)) forget_old_file(settings, spec);
  settings[spec.name] = text;
  if (text.empty()) settings.erase(spec.name);
}

void ParameterPanel::refresh() {
  const Settings& given = settings();
  for (ParameterEditor* editor : editors_) {
    const ParameterSpec& spec = editor->spec();
    const auto resolved = resolved_.find(spec.name);
    const bool unused = resolved != resolved_.end() && resolved->second.empty();
    // Beside a table, a default would look as if it were in use.
    std::string text = resolved != resolved_.end()          ? resolved->second
                       : table_over(given, spec) != nullptr ? ""
                                                            : spec.initial;
    if (spec.section == reading_section && text.empty()) text = spec.initial;
    if (given.contains(spec.name) && (!unused || spec.kind != ParameterKind::choice))
      text = given.at(spec.name);
    editor->show_value(qt(text));
  }
  offer_reading_settings();
  const auto& presets = experiment_->presets;
  const int started_from = presets_[experiment_];
  preset_menu_->setCurrentIndex(presets.at(started_from).settings == given ? started_from : -1);
}

void ParameterPanel::show_resolved(const Parameters& parameters) {
  resolved_.clear();
  for (const auto& [spec, value, given] : parameters.entries()) {
    const auto editor =
        std::ranges::find(editors_, spec, [](const ParameterEditor* each) { return &each->spec(); });
    const auto* data = std::get_if<Data>(&value);
    if (editor != editors_.end() && (*editor)->show_reading(data != nullptr ? &data->reading : nullptr))
      QTimer::singleShot(50, this, &ParameterPanel::keep_focus_in_view);  // once the text has been wrapped
    if (spec->is_data()) continue;
    const auto* integer = std::get_if<Index>(&value);
    resolved_[spec->name] =
        integer != nullptr ? field_text(*spec, static_cast<double>(*integer)).toStdString() : to_text(value);
  }
  show_error({}, {});
  refresh();
}

bool ParameterPanel::show_error(const std::string& parameter, const QString& message) {
  bool shown = false;
  for (ParameterEditor* editor : editors_) {
    const bool at_fault = editor->spec().name == parameter;
    editor->show_error(at_fault ? message : QString());
    if (!message.isEmpty()) editor->show_reading(nullptr);
    if (!at_fault || editor->isHidden()) continue;
    unfold(editor->spec());
    QTimer::singleShot(0, editor, [=, this] { scroll_->ensureWidgetVisible(editor); });  // once it has grown
    shown = true;
  }
  return shown;
}

}  // namespace gx::ui
