#include "ui/session/recordings.h"

#include <QResource>

#include "compute/core/errors.h"
#include "compute/io/settings.h"
#include "compute/io/text/files.h"
#include "compute/io/timings/timing_files.h"

namespace gx::ui {
namespace {

bool gives(const Experiment& experiment, const Settings& settings, const Record& record) try {
  return std::ranges::all_of(make_setup(experiment, settings).parameters.entries(),
                             [&](const Parameters::Entry& entry) {
                               return to_text(entry.value) == record.parameter(entry.spec->name);
                             });
} catch (const InputError&) {
  return false;
}

}  // namespace

Records open_recording(const std::string& path, const std::string& name, std::vector<std::string>* notes,
                       Records* errors) {
  if (path != shipped_recording)
    return read_timings(read_file(path), name.empty() ? path : name, notes, errors);
  static std::vector<std::string> shipped_notes;
  static const Records shipped =
      read_timings(QResource(":/h200.csv").uncompressedData().toStdString(), path, &shipped_notes);
  if (notes != nullptr) std::ranges::copy(shipped_notes, std::back_inserter(*notes));
  return shipped;
}

bool is_swept_over(const Record& record, const std::string& experiment,
                   const std::vector<std::string>& names) {
  const auto is_swept = [&](const std::string& name) { return std::ranges::count(record.swept, name) > 0; };
  return record.experiment == experiment && std::ranges::all_of(names, is_swept);
}

Records latest_of(const Records& records, const std::string& experiment,
                  const std::set<std::string>& problem_keys) {
  Records latest;
  std::map<std::tuple<std::string, std::string, std::string, std::string, Cache>, std::size_t> places;
  for (const SharedRecord& record : records) {
    if (record->experiment != experiment || !problem_keys.contains(record->problem_key())) continue;
    const auto [place, added] =
        places.try_emplace({record->problem_key(), record->recording, record->device.id.text(),
                            record->kernel.name, record->timing.cache},
                           latest.size());
    (added ? latest.emplace_back() : latest[place->second]) = record;
  }
  return latest;
}

Settings settings_of(const Experiment& experiment, const Record& record) {
  Settings settings;
  for (const ParameterSpec& spec : experiment.parameters) {
    if (record.parameter(spec.name).empty()) continue;
    if (spec.is_data() && record.parameter(spec.name).starts_with("fnv1a:"))
      throw InputError("that run had its own " + spec.name + ", of which a timing keeps only a hash");
    settings[spec.name] = record.parameter(spec.name);
  }
  for (const ParameterSpec& spec : experiment.parameters) {
    Settings fewer = settings;
    if (fewer.erase(spec.name) > 0 && gives(experiment, fewer, record)) settings = fewer;
  }
  return settings;
}

}  // namespace gx::ui
