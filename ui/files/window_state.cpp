#include "ui/files/window_state.h"

#include <QInputDialog>

#include "ui/panels/experiment_list.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/session/logbook.h"

namespace gx::ui {

Workspace WindowState::current() const {
  if (waiting_) {
    Workspace workspace = waiting_->first;
    workspace.timings = panels_.logbook.timings();
    return workspace;
  }
  const auto device = std::ranges::find(devices_, panels_.run_bar.device(), &DeviceInfo::id);
  Workspace workspace{.experiment = panels_.list.current(),
                      .view = panels_.pictures.view_name(),
                      .device = panels_.run_bar.device().text(),
                      .device_name = device == devices_.end() ? "" : device->name,
                      .cache = panels_.logbook.cache(),
                      .timings = panels_.logbook.timings()};
  for (const Experiment& experiment : experiments_)
    workspace.entries[experiment.name] = {panels_.parameters.settings_of(experiment),
                                          panels_.run_bar.kernel_of(experiment.name)};
  return workspace;
}

void WindowState::restore(const Workspace& workspace, const QString& name) {
  panels_.list.select(workspace.experiment);
  panels_.pictures.open_view(workspace.view);
  for (const Experiment& experiment : experiments_) {
    const auto entry = workspace.entries.find(experiment.name);
    const bool saved = entry != workspace.entries.end();
    panels_.run_bar.pick_kernel_of(experiment.name, saved ? entry->second.kernel : "");
    panels_.parameters.set_settings_of(experiment,
                                       saved ? entry->second.settings : experiment.presets.front().settings);
  }
  panels_.logbook.replace(workspace.timings, workspace.cache);
  waiting_.emplace(workspace, name);
  unchecked_ = name;
  set_devices(devices_);
}

void WindowState::add_timings(Timings timings, const QString& name) {
  join(timings, panels_.logbook.timings());
  panels_.logbook.replace(std::move(timings), panels_.logbook.cache());
  unchecked_ = name;
  set_devices(devices_);
}

void WindowState::set_devices(const std::vector<DeviceInfo>& devices) {
  devices_ = devices;
  if (devices_.empty()) return;
  if (const auto name = std::exchange(unchecked_, std::nullopt)) mark_foreign_timings(*name);
  if (const auto waiting = std::exchange(waiting_, std::nullopt))
    restore_device(waiting->first, waiting->second);
}

// Another machine's "cpu" is not this one's, so its measurements become a recording.
void WindowState::mark_foreign_timings(const QString& name) {
  Records measurements;
  Records foreign;
  for (const SharedRecord& record : panels_.logbook.measurements()) {
    const auto is_its_device = [&](const DeviceInfo& device) {
      return device.id == record->device.id && device.name == record->device.name;
    };
    if (std::ranges::any_of(devices_, is_its_device)) {
      measurements.push_back(record);
      continue;
    }
    Record recorded = *record;
    recorded.recording = name.toStdString();
    foreign.push_back(std::make_shared<const Record>(std::move(recorded)));
  }
  if (foreign.empty()) return;
  Timings timings = panels_.logbook.recordings();
  join(timings,
       {{"", RecordSet(std::move(measurements))}, {name.toStdString(), RecordSet(std::move(foreign))}});
  panels_.logbook.replace(std::move(timings), panels_.logbook.cache());
}

void WindowState::restore_device(const Workspace& workspace, const QString& name) {
  // Every machine has a CPU, but a GPU of another name is another device.
  auto same = std::ranges::find_if(devices_, [&](const DeviceInfo& device) {
    return device.id == workspace.device &&
           (device.name == workspace.device_name || device.backend() == Backend::cpu);
  });
  if (same != devices_.end() || workspace.device.empty())
    return panels_.run_bar.pick_device(same != devices_.end() ? same->id : panels_.run_bar.device());

  QStringList titles;
  for (const DeviceInfo& device : devices_) titles << qt(device.id.text() + "  " + device.name);
  auto* dialog = new QInputDialog(panels_.run_bar.window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("The device is missing"));
  dialog->setLabelText(QObject::tr("<p>The device of %1, %2 (%3), is not on this machine.</p><p>Run on:</p>")
                           .arg(name.toHtmlEscaped(), qt(workspace.device_name).toHtmlEscaped(),
                                qt(workspace.device).toHtmlEscaped()));
  dialog->setComboBoxItems(titles);
  dialog->setTextValue(titles.value(std::ranges::find(devices_, panels_.run_bar.device(), &DeviceInfo::id) -
                                    devices_.begin()));
  QObject::connect(dialog, &QInputDialog::textValueSelected, &panels_.run_bar, [this](const QString& title) {
    panels_.run_bar.pick_device(title.section(' ', 0, 0).toStdString());
  });
  dialog->open();
}

}  // namespace gx::ui
