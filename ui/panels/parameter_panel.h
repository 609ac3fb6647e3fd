#pragma once

#include <QFrame>

#include <map>

#include "compute/core/experiment.h"

class QComboBox;
class QPushButton;
class QScrollArea;

namespace gx::ui {

class ParameterEditor;

/// The right of the window: an editor for each declared parameter. It remembers every experiment's settings.
class ParameterPanel : public QFrame {
  Q_OBJECT

 public:
  ParameterPanel();

  void set_experiment(const Experiment& experiment);
  [[nodiscard]] const Settings& settings() const { return settings_.at(experiment_); }
  /// Without these parameters, or any that would contradict them.
  [[nodiscard]] Settings settings_without(const std::vector<std::string>& names) const;
  /// Those of its first preset, unless it has been open.
  [[nodiscard]] const Settings& settings_of(const Experiment& experiment) const;

  /// As if the user had typed them in.
  void set_settings(const Settings& settings);
  /// This is no edit, so it cannot be undone.
  void set_settings_of(const Experiment& experiment, const Settings& settings);
  /// As if the user had edited each of these.
  void change(const Settings& changes);
  /// Shows what the settings came to, such as a size that follows from the data. Clears any error.
  void show_resolved(const Parameters& parameters);
  /// Hides all but these parameters. With none, it shows everything.
  void show_only(const std::vector<std::string>& names);
  /// Returns false if there is no such parameter to show it beside.
  bool show_error(const std::string& parameter, const QString& message);

 signals:
  /// Comes just before the change that it brings.
  void preset_loaded(const gx::Preset& preset);
  void edited(const gx::Settings& before, const gx::Settings& after);
  void changed();
  /// The user wants the hidden parameters back.
  void all_wanted();

 private:
  QWidget* build_editors();
  void load_preset(int index);
  void edit(Settings& settings, const ParameterSpec& spec, const std::string& text) const;
  /// The table in these settings that may hold the parameter, if there is one.
  [[nodiscard]] const ParameterSpec* table_over(const Settings& settings, const ParameterSpec& spec) const;
  void forget_old_file(Settings& settings, const ParameterSpec& spec) const;
  void unfold(const ParameterSpec& spec);
  void offer_reading_settings();
  void keep_focus_in_view();
  void refresh();

  const Experiment* experiment_ = nullptr;
  std::map<const Experiment*, Settings> settings_;
  /// The preset that each experiment started from, which Reset returns to.
  std::map<const Experiment*, int> presets_;
  /// The latest result's values, as text.
  Settings resolved_;
  std::vector<ParameterEditor*> editors_;
  /// Each folding section, with its button.
  std::vector<std::pair<QPushButton*, QWidget*>> sections_;
  std::vector<std::string> only_;
  /// The presets and Reset, and what takes their place while parameters are hidden.
  std::vector<QWidget*> trimmings_;
  QPushButton* show_all_;
  QComboBox* preset_menu_;
  QScrollArea* scroll_;
};

}  // namespace gx::ui
