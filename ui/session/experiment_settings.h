#pragma once

#include <optional>

#include "compute/core/experiment.h"

namespace gx::ui {

/// A setting such as "@data.csv", in its two parts.
struct NamedFile {
  std::string mark;
  std::string path;
};
/// Nothing, unless the setting is read from a file.
std::optional<NamedFile> named_file(const std::string& setting);

/// One experiment's settings, and the rules by which an edit to one parameter clears or keeps others.
class ExperimentSettings {
 public:
  explicit ExperimentSettings(const Experiment& experiment)
      : experiment_(experiment), given_(experiment.presets.front().settings) {}

  [[nodiscard]] const Settings& given() const { return given_; }
  /// The one that they started from.
  [[nodiscard]] int preset() const { return preset_; }
  /// What the user gave, or else what the parameter came to. Empty if it plays no part.
  [[nodiscard]] std::string text_of(const ParameterSpec& spec) const;
  /// Without these parameters, or any that would contradict them.
  [[nodiscard]] Settings without(const std::vector<std::string>& names) const;

  void load_preset(int index) { replace(experiment_.presets.at(preset_ = index).settings); }
  void replace(Settings settings);
  /// Empty text unsets the parameter.
  void edit(const std::string& name, const std::string& text);
  /// Takes note of what the settings came to, such as a size that follows from the data.
  void resolve(const Parameters& parameters);

 private:
  /// The table that may hold the parameter, if one is given.
  [[nodiscard]] const ParameterSpec* table_over(const ParameterSpec& spec) const;
  void apply(const ParameterSpec& spec, const std::string& text);
  void forget_old_file(const ParameterSpec& spec);

  const Experiment& experiment_;
  Settings given_;
  Settings resolved_;
  int preset_ = 0;
};

}  // namespace gx::ui
