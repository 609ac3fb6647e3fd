#include "ui/lessons/classroom.h"

#include <QScopedValueRollback>

#include "compute/core/errors.h"
#include "ui/lessons/study.h"

namespace gx::ui {

Classroom::Classroom(Session& session, QObject* parent)
    : QObject(parent), session_(session), choices_(session.choices) {
  session.preview.set_cpu_rule([this] { return needs_cpu(); });
  connect(&choices_, &Choices::settings_changed, this, &Classroom::follow_user);
  connect(&choices_, &Choices::view_opened, this, &Classroom::follow_user);
  connect(&choices_, &Choices::view_opened, this, &Classroom::take_result);
  // It waits until a workspace has had its device back.
  connect(&choices_, &Choices::inventory_changed, this, [this] {
    if (lesson() != nullptr) QMetaObject::invokeMethod(this, &Classroom::settle, Qt::QueuedConnection);
  });
  connect(&choices_.drafts(), &Drafts::edited, this, &Classroom::announce);
  connect(&choices_, &Choices::kernel_picked, this, [this] {
    if (choices_.draft() != nullptr) follow_user();
  });
  connect(&choices_, &Choices::device_picked, this, [this] {
    if (applying_ || lesson() == nullptr) return;
    if (choices_.device().is_simulated()) return follow_user();
    if (paused() && !asking() && choices_.device().id != studied_on_) reveal();
  });
  connect(&session.preview, &Preview::result_changed, this, &Classroom::take_result);
  connect(&session.preview, &Preview::result_changed, this, &Classroom::take_program_run);
  connect(&session.preview, &Preview::wanted_while_paused, this, &Classroom::reveal);
  connect(&session.preview, &Preview::failed, this,
          [this](const Failure& failure) { take_failure(qt(failure.message)); });
  connect(&session.playback, &Playback::frame_changed, this, &Classroom::announce);
  connect(&session.measurer, &Measurer::starting, this, &Classroom::follow_user);
  connect(&session, &Session::stopped, this, [this] {
    if (running()) take_failure(tr("Stopped before the step had its numbers."));
  });

  const RunService& service = session.service;
  connect(&service, &RunService::studied, this, &Classroom::take_record);
  connect(&service, &RunService::study_omitted, this, [this](quint64 number, const Omission& omission) {
    if (number == study_) show_fault(qt(omission.kernel + " was not measured: " + omission.cause.message));
  });
  connect(&service, &RunService::failed, this, [this](quint64 number, const Failure& failure) {
    if (number == study_ && study_ != 0) take_failure(qt(failure.message));
  });
  connect(&service, &RunService::activity_changed, this, [this](const QString& activity) {
    activity_ = activity;
    if (running()) announce();
  });
}

void Classroom::adopt(Lesson lesson, int index) {
  lesson_ = std::move(lesson);
  index_ = std::clamp(index, 0, static_cast<int>(lesson_.steps.size()) - 1);
  emit teaching_changed(true);
}

void Classroom::start(Lesson lesson, int index) {
  answers_.clear();
  resumed_ = false;
  adopt(std::move(lesson), index);
  enter(index_);
}

void Classroom::resume(Lesson lesson, const Bookmark& bookmark) {
  answers_ = bookmark.answers;
  setter_.own_settings = bookmark.own_settings;
  resumed_ = true;
  adopt(std::move(lesson), bookmark.step);
  choices_.inventory().devices.empty() ? announce() : settle();
}

void Classroom::settle() {
  if (lesson() == nullptr) return;
  if (resumed_ && step().runs() && strayed()) return announce();
  const std::optional<Index> option = choices_.option();
  enter(index_);
  if (resumed_ && option && on_step_view()) choices_.reopen_view(step().view, option);
}

void Classroom::end() {
  if (lesson() == nullptr) return;
  const bool returns = paused() || on_step_subject();
  stage_ = Stage::idle;
  lesson_ = {};
  forget_run();
  session_.preview.set_paused(true);
  setter_.give_back(returns);
  uncover();
  emit teaching_changed(false);
  emit changed();
}

bool Classroom::has_frames_ahead() const {
  return step().frame && on_step_view() && session_.playback.frame() < session_.playback.frames();
}

bool Classroom::at_end() const {
  return index_ + 1 == std::ssize(lesson_.steps) && !asking() && !has_frames_ahead();
}

void Classroom::next() {
  if (asking()) return reveal();
  if (has_frames_ahead()) return session_.playback.pause_at(session_.playback.frame() + 1);
  if (index_ + 1 < std::ssize(lesson_.steps)) return enter(index_ + 1);
  if (!lesson_.next.isEmpty()) emit lesson_wanted(lesson_.next);
}

void Classroom::previous() {
  Playback& playback = session_.playback;
  if (on_step_view() && playback.frame() > step().frame.value_or(playback.frames()))
    return playback.pause_at(playback.frame() - 1);
  if (index_ > 0) enter(index_ - 1);
}

void Classroom::predict(Index choice) {
  if (!asking() || choice >= std::ssize(question().choices)) return;
  answers_[index_] = choice;
  reveal();
}

void Classroom::enter(int index) {
  index_ = index;
  if (answers_.contains(index) && answers_[index] >= std::ssize(question().choices)) answers_.erase(index);
  stage_ = Stage::asking;
  emit step_entered();
  if (!step().question || answers_.contains(index)) return reveal();
  apply_step();
  announce();
}

void Classroom::return_to_step() {
  const bool asks_again = right_choice_ && !page().strayed;
  if (asks_again) answers_.erase(index_);
  if (on_step_subject()) setter_.forget_edits();
  if (!right_choice_ || asks_again) return enter(index_);
  emit step_entered();
  reveal();
}

void Classroom::forget_run() {
  evidence_ = {};
  study_ = 0;
  right_choice_.reset();
  for (QString* text : {&notice_, &fault_, &judgement_}) text->clear();
}

void Classroom::apply_step() {
  const QScopedValueRollback applying(applying_, true);
  forget_run();
  session_.preview.set_paused(true);
  try {
    setter_.set(step(), asking() ? std::nullopt : step().option);
  } catch (const InputError& error) {
    fault_ = qt(error.what());
  }
  if (step().code) emit line_marked(std::max(1, step().line));
}

void Classroom::reveal() {
  stage_ = Stage::running;
  apply_step();
  if (!step().runs() || !fault_.isEmpty()) {
    stage_ = Stage::done;
  } else if (!step().chart) {
    uncover();
  } else if (!choices_.inventory().devices.empty()) {
    studied_on_ = choices_.device().id;
    const Study study(step(), choices_.inventory(), studied_on_);
    notice_ = study.notice;
    evidence_.records = study.recorded;
    if (!study.jobs.empty()) study_ = session_.service.study(study.jobs);
    if (study.jobs.empty()) finish();
  }
  announce();
}

void Classroom::take_record(quint64 number, const SharedRecord& record) {
  if (number != study_) return;
  record ? evidence_.records.push_back(record) : finish();
  announce();
}

void Classroom::take_result() {
  if (stage_ == Stage::idle || !session_.preview.up_to_date() || !on_step_view() || step().chart ||
      step().code)
    return;
  const SharedResult& result = session_.preview.result();
  if (choices_.view().lacks_extras(*result)) return;
  const bool first = !evidence_.result;
  evidence_.result = result;
  fault_.clear();
  if (first && step().frame) session_.playback.pause_at(step().frame.value_or(0));
  stage_ = Stage::running;
  if (result->complete) finish();
  announce();
}

void Classroom::take_program_run() {
  if (stage_ == Stage::idle || !session_.preview.program_run() || !on_step_subject() || !step().code) return;
  evidence_.program = session_.preview.program_run();
  fault_.clear();
  finish();
  announce();
}

void Classroom::take_failure(const QString& message) {
  if (stage_ == Stage::idle || asking()) return;
  stage_ = Stage::done;
  show_fault(message);
}

void Classroom::show_fault(const QString& message) {
  fault_ = message;
  announce();
}

const Question& Classroom::question() const {
  static const Question none;
  const std::optional<Question>& asked = step().question;
  return asked ? *asked : none;
}

std::vector<std::string> Classroom::controls() const {
  return !paused() && on_step_subject() ? step().controls : std::vector<std::string>();
}

bool Classroom::needs_cpu() const {
  return on_step_view() && step().needs_doubles && !choices_.device().has_doubles;
}

void Classroom::finish() {
  stage_ = Stage::done;
  if (const QString fault = unknown_kernel(step(), choices_.inventory()); !fault.isEmpty()) fault_ = fault;
  if (!step().question || right_choice_ || strayed()) return;
  const Finding finding = find_fact(question().fact, evidence_);
  right_choice_ = question().choice_for(finding);
  if (!right_choice_ && fault_.isEmpty() && !finding.is_noisy)
    fault_ = tr("Line %1: %2")
                 .arg(question().fact.line)
                 .arg(finding.found ? tr("no choice is “%1”").arg(finding.text) : finding.text);
  if (!right_choice_) return;
  const auto label = [this](Index choice) { return question().choices[choice].label; };
  const QString right = label(*right_choice_);
  if (!answers_.contains(index_)) {
    if (!right.isEmpty() && right.front().isLetter())
      judgement_ = tr("**%1.** ").arg(right);  // a number is in the text
  } else {
    judgement_ =
        answers_[index_] == right_choice_
            ? tr("**✓ %1, as you predicted.** ").arg(right)
            : tr("**✗ You chose “%1”, but the run says “%2”.** ").arg(label(answers_[index_]), right);
  }
}

void Classroom::follow_user() {
  if (lesson() == nullptr || applying_) return;
  if (paused() && stage_ != Stage::done) stage_ = Stage::idle;
  uncover();
  announce();
}

void Classroom::uncover() {
  study_ = 0;
  if (paused()) session_.preview.set_paused(false);
}

bool Classroom::on_step_view() const {
  return !paused() && on_step_subject() && choices_.view().name == step().view &&
         choices_.device().is_simulated() == (step().is_simulated || step().code);
}

bool Classroom::strayed() const {
  if (!step().runs()) return !paused();
  return !setter_.is_unchanged(step()) || (!paused() && !step().chart && !step().code && !on_step_view());
}

bool Classroom::is_apart_from_labs() const {
  return lesson() != nullptr && !step().has_experiment() && (paused() || on_step_subject());
}

void Classroom::announce() {
  if (lesson() != nullptr && !applying_) emit changed();
}

}  // namespace gx::ui
