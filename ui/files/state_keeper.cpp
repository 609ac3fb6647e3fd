#include "ui/files/state_keeper.h"

#include "compute/core/errors.h"
#include "ui/files/background.h"
#include "ui/files/kept_state.h"

namespace gx::ui {

StateKeeper::StateKeeper(Background& background, std::function<Workspace()> current, QObject* parent)
    : QObject(parent), background_(background), current_(std::move(current)) {
  writer_.setMaxThreadCount(1);
  connect(&pulse_, &QTimer::timeout, this, &StateKeeper::keep);
}

void StateKeeper::resume(const QString& folder, const std::vector<Experiment>& experiments) {
  disk_ = std::make_shared<KeptState>(folder, experiments);
  const auto failed = [this](const QString& reason) {
    emit not_restored(tr("The last state was not restored, and this one will not be kept: %1").arg(reason));
  };
  const auto take_settings = [=, this](const std::optional<Workspace>& workspace) {
    if (workspace) emit settings_restored(*workspace);
    background_.run(
        tr("Restoring the timings"), [disk = disk_] { return disk->read_timings(); },
        [this](const Timings& timings) { start_keeping(timings); }, failed);
  };
  background_.run(
      tr("Restoring the last state"), [disk = disk_] { return disk->read_settings(); }, take_settings,
      failed);
}

void StateKeeper::start_keeping(const Timings& timings) {
  emit timings_restored(timings);
  if (const QStringList& troubles = disk_->troubles(); !troubles.isEmpty()) {
    emit not_restored(troubles.mid(0, 3).join("\n\n") +
                      (troubles.size() > 3 ? tr("\n\nThere are %1 more.").arg(troubles.size() - 3) : ""));
  }
  if (disk_->has_company()) emit noted(tr("Another window is open, and keeps its own measurements"));
  pulse_.start(1000);
}

void StateKeeper::keep() {
  if (!writer_.waitForDone(0)) return;
  const bool failed = !failure_.isEmpty();
  if (failed) emit noted(tr("The state is not being kept: %1").arg(failure_));
  if (std::exchange(complained_, failed) && !failed) emit noted(tr("The state is being kept again"));
  if (Workspace workspace = current_(); failed || workspace != sent_) write(std::move(workspace));
}

QString StateKeeper::flush() {
  if (!pulse_.isActive()) return {};
  const Workspace workspace = current_();
  write(workspace);
  const bool has_timings =
      std::ranges::any_of(workspace.timings, [](const auto& source) { return !source.second.empty(); });
  // A write that takes longer is making headway, and ends after the window has gone.
  return writer_.waitForDone(2000) && has_timings ? failure_ : QString();
}

void StateKeeper::write(Workspace workspace) {
  sent_ = workspace;
  writer_.start([this, workspace = std::move(workspace)] {
    try {
      disk_->write(workspace);
      failure_.clear();
    } catch (const std::exception& error) {
      failure_ = qt(explain(error));
    }
  });
}

}  // namespace gx::ui
