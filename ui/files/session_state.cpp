#include "ui/files/session_state.h"

namespace gx::ui {

SessionState::SessionState(Session& session, Classroom& classroom, QObject* parent)
    : QObject(parent), choices_(session.choices), logbook_(session.logbook), classroom_(classroom) {
  connect(&choices_, &Choices::inventory_changed, this, &SessionState::hold_against_devices);
}

Workspace SessionState::current() const {
  Workspace workspace{.experiment = choices_.experiment().name,
                      .view = choices_.view().name,
                      .device = choices_.device().id,
                      .device_name = choices_.device().name,
                      .cache = logbook_.cache(),
                      .option = choices_.option()};
  for (const Experiment& experiment : choices_.experiments()) {
    const auto& [settings, kernel] = choices_.entry(experiment.name);
    workspace.entries[experiment.name] = {settings.given(), kernel};
  }
  if (waiting_) workspace = waiting_->first;
  workspace.timings = logbook_.timings();
  workspace.drafts = choices_.drafts().all();
  const Lesson* lesson = classroom_.lesson();
  workspace.lesson = lesson != nullptr ? lesson->file : LessonFile();
  workspace.bookmark = lesson != nullptr ? classroom_.bookmark() : Bookmark();
  return workspace;
}

void SessionState::restore(const Workspace& workspace, const QString& name) {
  classroom_.end();
  choices_.drafts().merge(workspace.drafts);
  choices_.open_experiment(workspace.experiment);
  choices_.reopen_view(workspace.view, workspace.option);
  for (const Experiment& experiment : choices_.experiments()) {
    const auto entry = workspace.entries.find(experiment.name);
    const bool saved = entry != workspace.entries.end();
    choices_.restore_kernel(experiment.name, saved ? entry->second.kernel : KernelChoice());
    choices_.restore_settings(experiment.name,
                              saved ? entry->second.settings : experiment.presets.front().settings);
  }
  logbook_.replace(workspace.timings, workspace.cache);
  waiting_.emplace(workspace, name);
  unchecked_ = name;
  hold_against_devices();
}

void SessionState::add_timings(Timings timings, const QString& name) {
  join(timings, logbook_.timings());
  logbook_.replace(std::move(timings), logbook_.cache());
  unchecked_ = name;
  hold_against_devices();
}

void SessionState::hold_against_devices() {
  if (choices_.inventory().devices.empty()) return;
  if (const auto name = std::exchange(unchecked_, std::nullopt)) mark_foreign_timings(*name);
  if (const auto waiting = std::exchange(waiting_, std::nullopt))
    restore_device(waiting->first, waiting->second);
}

// Another machine's "cpu" is not this one's, so its measurements become a recording. A remote device
// says what it is, and may be connected later.
void SessionState::mark_foreign_timings(const QString& name) {
  Records measurements;
  Records foreign;
  for (const SharedRecord& record : logbook_.measurements()) {
    const auto is_its_device = [&](const DeviceInfo& device) {
      return device.id == record->device.id && device.name == record->device.name;
    };
    if (record->device.id.is_remote() || std::ranges::any_of(choices_.inventory().devices, is_its_device)) {
      measurements.push_back(record);
      continue;
    }
    Record recorded = *record;
    recorded.recording = name.toStdString();
    foreign.push_back(std::make_shared<const Record>(std::move(recorded)));
  }
  if (foreign.empty()) return;
  Timings timings = logbook_.recordings();
  join(timings,
       {{"", RecordSet(std::move(measurements))}, {name.toStdString(), RecordSet(std::move(foreign))}});
  logbook_.replace(std::move(timings), logbook_.cache());
}

void SessionState::restore_device(const Workspace& workspace, const QString& name) {
  // Every machine has a CPU, but a GPU of another name is another device.
  const bool is_here = std::ranges::any_of(choices_.inventory().devices, [&](const DeviceInfo& device) {
    return device.id == workspace.device &&
           (device.name == workspace.device_name || device.backend() == Backend::cpu);
  });
  if (!is_here && workspace.device != DeviceId()) return emit device_missing(workspace, name);
  choices_.pick_device(is_here ? workspace.device : choices_.device().id);
  // One of the simulator's views was not there to be opened until now.
  if ((choices_.device().is_simulated() || choices_.draft() != nullptr) &&
      choices_.experiment().name == workspace.experiment)
    choices_.reopen_view(workspace.view, workspace.option);
}

}  // namespace gx::ui
