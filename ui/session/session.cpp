#include "ui/session/session.h"

#include "compute/core/errors.h"
#include "ui/session/recordings.h"

namespace gx::ui {

// These connections come before any widget's, so a widget never finds the parts out of step.
Session::Session(const std::vector<Experiment>& experiments, ViewCatalog views, RunService& service,
                 QObject* parent)
    : QObject(parent), service(service), choices(experiments, std::move(views)) {
  logbook.set_outdated([this](const Record& record) { return choices.drafts().is_outdated(record); });
  const auto count_frames = [this] {
    const View& view = choices.view();
    const SharedResult& result = preview.result();
    const bool has_frames = result && view.frames && !view.lacks_extras(*result) && !choices.source_is_open();
    playback.set_frames(has_frames ? view.frames(*result) : 0);
  };
  connect(&service, &RunService::devices_found, this, [this](const Inventory& inventory) {
    const bool is_first = choices.inventory().devices.empty();
    choices.set_inventory(inventory);
    if (!is_first) choices.pick_device(choices.device().id);
    if (!preview.started() && !preview.paused()) preview.run();
  });
  connect(&service, &RunService::backend_lost, &choices, &Choices::mark_lost);
  connect(&choices, &Choices::experiment_closing, this, [this] { logbook.set_preview({}); });
  connect(&choices, &Choices::device_picked, this, [this] {
    if (choices.device().is_simulated()) logbook.set_preview({});
  });
  connect(&choices, &Choices::view_opened, this, count_frames);
  connect(&preview, &Preview::result_changed, this, [=, this] {
    count_frames();
    const SharedResult& result = preview.result();
    if (result && !result->simulation) logbook.set_preview(std::make_shared<const Record>(result->record));
  });
}

void Session::stop() {
  service.stop();
  preview.take_stop();
  emit messages.noted(tr("Stopped"));
  emit stopped();
}

void Session::take_settings_of(const Record& record) try {
  const Settings settings = settings_of(choices.experiment(), record);
  // The next save would hold that file, and somebody else may have written the timing.
  for (const auto& [name, text] : settings) {
    if (named_file(text)) throw InputError("that timing gives a file for " + name + ", which takes none");
  }
  choices.set_settings(settings);
} catch (const InputError& error) {
  messages.report(qt(error.what()));
}

}  // namespace gx::ui
