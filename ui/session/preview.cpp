#include "ui/session/preview.h"

#include "ui/session/writing.h"

namespace gx::ui {
namespace {

Request request_for(const Program& program, const Draft& draft) {
  const auto exercise = exercise_of(draft);
  return exercise ? Request(Grade{*exercise, program}) : program;
}

}  // namespace

Preview::Preview(RunService& service, Choices& choices, Messages& messages)
    : service_(service), choices_(choices), messages_(messages), notice_(qt(choices.experiment().summary)) {
  connect(&service, &RunService::previewed, this, &Preview::take_result);
  connect(&service, &RunService::traced, this, &Preview::take_program_run);
  connect(&service, &RunService::failed, this, &Preview::take_failure);
  connect(&service, &RunService::activity_changed, this, [this](const QString& activity) {
    if (!activity.isEmpty() && !result_ && !program_run_ && !paused_ && requested_ >= oldest_wanted_)
      set_status(stale_reason_, activity.endsWith('.') ? activity : activity + "…");
  });
  connect(&choices, &Choices::run_changed, this, &Preview::follow_choices);
  connect(&choices, &Choices::refocused, this, &Preview::request);
  connect(&choices, &Choices::view_opened, this, &Preview::request_missing_extras);
  connect(&choices, &Choices::experiment_closing, this, &Preview::forget);
  // Times must not pass for the simulator's, nor its counts for another device's.
  connect(&choices, &Choices::device_picked, this, [this] {
    if (messages_.error().is_the_links()) messages_.clear_error();
    if (choices_.device().is_simulated() || (result_ && result_->simulation)) forget();
  });
  connect(&choices, &Choices::experiment_opened, this, [this] {
    if (!paused_) notice_ = qt(choices_.experiment().summary);
  });
}

Figure Preview::figure() const {
  const View& view = choices_.view();
  if (result_) return view.figure(result_);
  return program_run_ && view.of_program ? view.of_program(program_run_) : notice_figure(notice_);
}

void Preview::set_paused(bool paused) {
  paused_ = paused;
  forget();
  request();
}

void Preview::follow_choices() {
  // Another kernel's picture must not stand beside the user's code.
  const Draft* draft = choices_.draft();
  if (const std::string name = draft == nullptr ? "" : draft->source.name;
      std::exchange(draft_, name) != name)
    forget();
  up_to_date_ = patient_ = false;
  changed_since_ = true;
  if (choices_.live() || paused_) return request();
  set_status(tr("The settings have changed. Press Run to see their result."), notice_);
}

void Preview::request() {
  if (paused_ || choices_.inventory().devices.empty()) return;
  if (choices_.draft() != nullptr && !choices_.draft()->doubt().isEmpty())
    return set_status({}, tr("This code runs once you allow it."));
  if (choices_.draft() != nullptr && !stale_reason_.isEmpty()) set_status({}, {});
  Run run = choices_.run();
  run.patient = patient_;
  if (needs_cpu_ && needs_cpu_()) std::tie(run.device, run.kernel) = std::pair(Backend::cpu, KernelChoice());
  changed_since_ = false;
  const std::optional<Program> program = choices_.program();
  requested_ = service_.preview(program ? request_for(*program, *choices_.draft()) : Request(std::move(run)));
}

// It waits, so that a run that is about to be asked for anyway comes first.
void Preview::request_missing_extras() {
  if (!result_ || !choices_.view().lacks_extras(*result_)) return;
  const auto ask = [this] {
    if (up_to_date_) request();
  };
  QMetaObject::invokeMethod(this, ask, Qt::QueuedConnection);
}

void Preview::forget() {
  oldest_wanted_ = requested_ + 1;
  up_to_date_ = false;
  messages_.clear_error();
  program_run_.reset();
  emit result_changed(std::exchange(result_, {}));
  set_status({}, {});
}

void Preview::take_result(quint64 number, const SharedResult& result) {
  if (number < oldest_wanted_) return;
  oldest_wanted_ = number;  // a run may show its result again as that grows
  up_to_date_ = number == requested_ && !changed_since_;
  if (!changed_since_) stale_reason_.clear();
  // A result from this machine says nothing of a link.
  if (!messages_.error().is_the_links() || result->record.device.id.is_remote()) messages_.clear_error();
  if (up_to_date_) choices_.resolve(result->setup.parameters);
  emit result_changed(std::exchange(result_, result));
  request_missing_extras();  // the view may have been opened during the run
}

void Preview::take_program_run(quint64 number, const SharedProgramRun& run) {
  if (number < oldest_wanted_) return;
  oldest_wanted_ = number;
  messages_.clear_error();
  program_run_ = run;
  if (run->attempt && run->attempt->graded.first_failure() == nullptr)
    choices_.drafts().mark_passed(run->name);
  emit result_changed(std::exchange(result_, {}));
  if (!changed_since_) set_status({}, {});
}

void Preview::take_failure(quint64 number, const Failure& failure) {
  if (number == 0) return;
  // A lesson's measurements have the preview's place, but a lost device concerns more than the lesson.
  if (paused_ && failure.is_a_loss()) return messages_.report(failure, {});
  if (number != requested_ || number < oldest_wanted_) return;
  up_to_date_ = false;
  messages_.report(failure, [this] {
    agree_to_wait();
    set_status({}, {});
    request();
  });
  emit failed(failure);
  if (!failure.findings.empty())
    return set_status(result_ ? tr("The code does not compile. The picture is the last good one.")
                              : tr("The code does not compile."),
                      tr("The code does not compile."));
  set_status(result_ ? tr("These settings did not run. The picture is the last good one.")
                     : tr("These settings did not run."),
             tr("These settings have no result."));
}

void Preview::take_stop() {
  if (!up_to_date_ && !paused_)
    set_status(tr("Stopped before these settings had a result. Press Run to try again."), tr("Stopped."));
}

void Preview::set_status(const QString& stale_reason, const QString& notice) {
  stale_reason_ = stale_reason;
  notice_ = notice;
  emit status_changed();
}

}  // namespace gx::ui
