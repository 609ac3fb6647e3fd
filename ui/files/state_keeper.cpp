#include "ui/files/state_keeper.h"

#include "compute/core/errors.h"
#include "ui/files/kept_state.h"

namespace gx::ui {

StateKeeper::StateKeeper(Session& session, SessionState& state, LessonLoader& lessons, QObject* parent)
    : QObject(parent), session_(session), state_(state), lessons_(lessons) {
  writer_.setMaxThreadCount(1);
  connect(&pulse_, &QTimer::timeout, this, &StateKeeper::keep);
}

void StateKeeper::resume(const QString& folder) {
  disk_ = std::make_shared<KeptState>(folder, session_.choices.experiments());
  const auto failed = [this](const QString& reason) {
    warn(tr("The last state was not restored, and this one will not be kept: %1").arg(reason));
  };
  const auto take_settings = [=, this](const std::optional<Workspace>& workspace) {
    if (workspace) restore(*workspace);
    session_.background.run(
        tr("Restoring the timings"), [disk = disk_] { return disk->read_timings(); },
        [this](const Timings& timings) { start_keeping(timings); }, failed);
  };
  session_.background.run(
      tr("Restoring the last state"), [disk = disk_] { return disk->read_settings(); }, take_settings,
      failed);
}

// Its timings follow, since they take longer to read.
void StateKeeper::restore(Workspace workspace) {
  workspace.timings = session_.logbook.timings();
  state_.restore(workspace, tr("the last state"));
  lessons_.restore(workspace.lesson, workspace.bookmark);
  lessons_.reload();
}

void StateKeeper::warn(const QString& message) {
  emit session_.messages.warned(tr("The last state was not restored"), message);
}

void StateKeeper::start_keeping(const Timings& timings) {
  state_.add_timings(timings, tr("the last state"));
  if (const QStringList& troubles = disk_->troubles(); !troubles.isEmpty()) {
    warn(troubles.mid(0, 3).join("\n\n") +
         (troubles.size() > 3 ? tr("\n\nThere are %1 more.").arg(troubles.size() - 3) : ""));
  }
  if (disk_->has_company())
    emit session_.messages.noted(tr("Another window is open, and keeps its own measurements"));
  pulse_.start(1000);
}

void StateKeeper::keep() {
  if (!writer_.waitForDone(0)) return;
  const bool failed = !failure_.isEmpty();
  if (failed) emit session_.messages.noted(tr("The state is not being kept: %1").arg(failure_));
  if (std::exchange(complained_, failed) && !failed)
    emit session_.messages.noted(tr("The state is being kept again"));
  if (Workspace workspace = state_.current(); failed || workspace != sent_) write(std::move(workspace));
}

QString StateKeeper::flush() {
  if (!pulse_.isActive()) return {};
  const Workspace workspace = state_.current();
  write(workspace);
  const bool has_timings =
      std::ranges::any_of(workspace.timings, [](const auto& source) { return !source.second.empty(); });
  // A write that takes longer is making headway, and ends after the window has gone.
  return writer_.waitForDone(2000) &&
                 (has_timings || !std::ranges::all_of(workspace.drafts, &Draft::is_saved))
             ? failure_
             : QString();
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
