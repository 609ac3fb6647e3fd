#include "ui/session/experiment_settings.h"

#include "compute/io/data/data.h"
#include "compute/io/settings.h"

namespace gx::ui {

std::optional<NamedFile> named_file(const std::string& setting) {
  for (const std::string mark : {"@", "file:"}) {
    if (setting.starts_with(mark)) return NamedFile{mark, setting.substr(mark.size())};
  }
  return std::nullopt;
}

std::string ExperimentSettings::text_of(const ParameterSpec& spec) const {
  const auto resolved = resolved_.find(spec.name);
  const bool unused = resolved != resolved_.end() && resolved->second.empty();
  if (given_.contains(spec.name) && (!unused || spec.kind != ParameterKind::choice))
    return given_.at(spec.name);
  if (spec.section == reading_section && (unused || resolved == resolved_.end())) return spec.initial;
  if (resolved != resolved_.end()) return resolved->second;
  // Beside a table, a default would look as if it were in use.
  return table_over(spec) != nullptr ? "" : spec.initial;
}

Settings ExperimentSettings::without(const std::vector<std::string>& names) const {
  ExperimentSettings rest = *this;
  for (const std::string& name : names) rest.apply(find_parameter(experiment_, name), {});
  for (const std::string& name : names) rest.given_.erase(name);
  return std::move(rest.given_);
}

void ExperimentSettings::replace(Settings settings) {
  given_ = std::move(settings);
  resolved_.clear();
}

void ExperimentSettings::edit(const std::string& name, const std::string& text) {
  const ParameterSpec& spec = find_parameter(experiment_, name);
  apply(spec, text);
  if (spec.kind == ParameterKind::table) resolved_.clear();
}

void ExperimentSettings::resolve(const Parameters& parameters) {
  resolved_.clear();
  for (const auto& [spec, value, given] : parameters.entries()) {
    if (spec->is_data()) continue;
    const auto* integer = std::get_if<Index>(&value);
    resolved_[spec->name] = integer != nullptr ? integer_text(*spec, *integer) : to_text(value);
  }
}

const ParameterSpec* ExperimentSettings::table_over(const ParameterSpec& spec) const {
  const auto table = std::ranges::find_if(experiment_.parameters, [&](const ParameterSpec& other) {
    return given_.contains(other.name) && std::ranges::count(other.columns, spec.name) > 0;
  });
  return table == experiment_.parameters.end() ? nullptr : &*table;
}

void ExperimentSettings::apply(const ParameterSpec& spec, const std::string& text) {
  const auto is_number = [this](const std::string& name) {
    return find_parameter(experiment_, name).kind <= ParameterKind::real;
  };
  // What stood in for this parameter goes, but the other sizes that it set stay as they were.
  // A table stays if the parameter fills a column that it lacks.
  const bool fills = !resolved_.contains(spec.name) || !resolved_.at(spec.name).empty();
  for (const ParameterSpec& other : experiment_.parameters) {
    if (fills && &other == table_over(spec)) continue;
    if (std::ranges::count(other.replaces, spec.name) == 0 || given_.erase(other.name) == 0) continue;
    for (const std::string& name : other.replaces) {
      // A table's length is no number of random options.
      const bool carries = other.columns.empty() || std::ranges::count(other.columns, name) > 0;
      if (carries && is_number(name) && resolved_.contains(name) && !resolved_.at(name).empty())
        given_[name] = resolved_.at(name);
    }
  }
  for (const std::string& name : spec.replaces) {
    if (is_number(name)) given_.erase(name);
  }
  for (const std::string& name : spec.resets) given_.erase(name);
  if (spec.is_data() && is_saved(text)) forget_old_file(spec);
  given_[spec.name] = text;
  if (text.empty()) given_.erase(spec.name);
}

// What was decided for another file, or came with the preset, must not bend the new one.
void ExperimentSettings::forget_old_file(const ParameterSpec& spec) {
  const Settings& example = experiment_.presets.at(preset_).settings;
  std::erase_if(given_, [&](const auto& setting) {
    const ParameterSpec& other = find_parameter(experiment_, setting.first);
    return other.section == reading_section || other.kind == ParameterKind::date ||
           std::ranges::count(spec.columns, other.name) > 0 ||
           (other.name == "type" && std::ranges::count(example, setting) > 0);
  });
}

}  // namespace gx::ui
