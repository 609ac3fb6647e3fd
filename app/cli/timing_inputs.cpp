#include "app/cli/timing_inputs.h"

#include "app/cli/terminal.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "ui/charts/record_labels.h"
#include "ui/session/recordings.h"

namespace gx::app {
namespace {

bool means(const std::string& given, const std::string& value) {
  const auto squeezed = [](std::string text) {
    std::erase(text, ' ');
    return lowercase(text);
  };
  return squeezed(given) == squeezed(value) ||
         (parse_number(given) && parse_number(given) == parse_number(value));
}

/// `given` is one value or several with commas between them. A name may have commas of its own.
void keep(Records& records, const std::string& kind, const Trait& trait, const std::string& given) {
  if (given.empty()) return;
  const std::vector<std::string> values = values_of(records, trait);
  std::set<std::string> wanted;
  const auto choose = [&](const std::string& name) {
    const std::size_t before = wanted.size();
    std::ranges::copy_if(values, std::inserter(wanted, wanted.end()),
                         [&](const std::string& value) { return means(name, value); });
    return wanted.size() > before;
  };
  std::string name;
  for (const std::string& piece : split(given, ',')) {
    name += piece;
    choose(name) ? name.clear() : name.push_back(',');
  }
  if (!name.empty()) throw InputError(unknown_name(kind, name.substr(0, name.size() - 1), values));
  std::erase_if(records, [&](const SharedRecord& record) { return !wanted.contains(trait(*record)); });
}

}  // namespace

Records open_timings(const std::string& path, Records* errors) {
  std::vector<std::string> notes;
  Records records = ui::open_recording(path, {}, &notes, errors);
  for (const std::string& note : notes) say(stderr, note);
  return records;
}

Records open_timings(const Arguments& arguments) {
  Records records;
  for (const std::string& path : arguments.timing_files)
    std::ranges::copy(open_timings(path), std::back_inserter(records));
  return records;
}

Records chosen_rows(Records records, const Arguments& arguments) {
  keep(records, "experiment", &Record::experiment, arguments.experiment);
  keep(records, "kernel", [](const Record& record) { return record.kernel.name; }, arguments.kernel);
  keep(records, "device", [](const Record& record) { return record.device.id.text(); }, arguments.device);
  for (const std::string& condition : arguments.conditions) {
    const auto mark = condition.find('=');
    if (mark == std::string::npos || mark + 1 == condition.size())
      throw InputError("--where takes NAME=VALUE, not " + in_quotes(condition));
    const std::string name = parameter_named(records, condition.substr(0, mark));
    keep(
        records, name, [&](const Record& record) { return record.parameter(name); },
        condition.substr(mark + 1));
  }
  return records;
}

std::vector<std::string> values_of(const Records& records, const Trait& trait) {
  std::set<std::string> seen{""};
  std::vector<std::string> values;
  for (const SharedRecord& record : records) {
    if (std::string value = trait(*record); seen.insert(value).second) values.push_back(std::move(value));
  }
  return values;
}

std::string parameter_named(const Records& records, const std::string& name) {
  const std::vector<std::string> names = parameter_names(records);
  const auto found = std::ranges::find(names, lowercase(name), lowercase);
  if (found == names.end()) throw InputError(unknown_name("parameter", name, names));
  return *found;
}

std::vector<std::string> parameter_names(const Records& records) {
  std::vector<std::string> names;
  for (const SharedRecord& record : records) {
    for (const auto& [name, value] : record->parameters) {
      if (!value.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

std::string problem_text(const Record& record) {
  const bool has_title = record.title != record.experiment && ui::tool_of(record).empty();
  std::vector<std::string> names = record.swept;
  if (!has_title) {
    names.clear();
    for (const auto& parameter : record.parameters) names.push_back(parameter.first);
  }
  const std::string settings = ui::parameter_label(record, names).toStdString();
  return !has_title ? settings : settings.empty() ? record.title : record.title + " (" + settings + ")";
}

}  // namespace gx::app
