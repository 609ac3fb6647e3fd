#include "ui/lessons/classroom.h"

#include <QScopedValueRollback>

#include "ui/lessons/study.h"

namespace gx::ui {

Classroom::Classroom(Session& session, QObject* parent)
    : QObject(parent), session_(session), choices_(session.choices) {
  session.preview.set_cpu_rule([this] { return needs_cpu(); });
  connect(&choices_, &Choices::settings_changed, this, &Classroom::follow_user);
  connect(&choices_, &Choices::view_opened, this, &Classroom::follow_user);
  connect(&choices_, &Choices::view_opened, this, &Classroom::take_result);
  connect(&choices_, &Choices::inventory_changed, this, [this] {
    if (running()) reveal();
  });
  connect(&choices_, &Choices::device_picked, this, [this] {
    if (applying_) return;
    if (choices_.device().is_simulated()) return follow_user();
    if (paused() && !asking() && choices_.device().id != studied_on_) reveal();
  });
  connect(&session.preview, &Preview::result_changed, this, &Classroom::take_result);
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
  adopt(std::move(lesson), index);
  enter(index_);
}

void Classroom::resume(Lesson lesson, int index) {
  adopt(std::move(lesson), index);
  strayed() ? announce() : enter(index_);
}

void Classroom::end() {
  if (lesson() == nullptr) return;
  stage_ = Stage::idle;
  lesson_ = {};
  forget_run();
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
  if (index_ + 1 < std::ssize(lesson_.steps)) enter(index_ + 1);
}

void Classroom::previous() {
  Playback& playback = session_.playback;
  if (on_step_view() && playback.frame() > step().frame.value_or(playback.frames()))
    return playback.pause_at(playback.frame() - 1);
  if (index_ > 0) enter(index_ - 1);
}

void Classroom::predict(Index choice) {
  if (!asking() || choice >= std::ssize(question().choices)) return;
  prediction_ = choice;
  reveal();
}

void Classroom::enter(int index) {
  index_ = index;
  prediction_.reset();
  stage_ = Stage::asking;
  emit step_entered();
  if (!step().question) return reveal();
  apply_step();
  announce();
}

void Classroom::return_to_step() {
  if (!right_choice_) return enter(index_);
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
  // A step's numbers are often times, and its sizes too large to simulate.
  if (choices_.device().is_simulated()) choices_.pick_device(choices_.inventory().default_device);
  choices_.open_experiment(step().experiment().name);
  choices_.pick_kernel(step().kernel);
  choices_.reopen_view(step().view, asking() ? std::nullopt : step().option);
  if (choices_.settings().given() != step().settings) choices_.set_settings(step().settings);
  choices_.resolve(step().setup.parameters);
}

void Classroom::reveal() {
  stage_ = Stage::running;
  apply_step();
  if (!step().chart) {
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
  if (stage_ == Stage::idle || !session_.preview.up_to_date() || !on_step_view() || step().chart) return;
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
  return !paused() && on_step_experiment() ? step().controls : std::vector<std::string>();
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
  if (!right_choice_ && fault_.isEmpty())
    fault_ = tr("Line %1: %2")
                 .arg(question().fact.line)
                 .arg(finding.found ? tr("no choice is “%1”").arg(finding.text) : finding.text);
  if (!right_choice_) return;
  const auto label = [this](Index choice) { return question().choices[choice].label; };
  const QString right = label(*right_choice_);
  if (!prediction_) {
    if (!right.isEmpty() && right.front().isLetter())
      judgement_ = tr("**%1.** ").arg(right);  // a number is in the text
  } else {
    judgement_ = prediction_ == right_choice_
                     ? tr("**✓ %1, as you predicted.** ").arg(right)
                     : tr("**✗ You chose “%1”, but the run says “%2”.** ").arg(label(*prediction_), right);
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

bool Classroom::on_step_experiment() const {
  return lesson() != nullptr && &choices_.experiment() == &step().experiment();
}

bool Classroom::on_step_view() const {
  return !paused() && on_step_experiment() && choices_.view().name == step().view &&
         !choices_.device().is_simulated();
}

bool Classroom::strayed() const {
  const bool same_problem = on_step_experiment() && choices_.settings().given() == step().settings;
  return !same_problem || (!paused() && !step().chart && !on_step_view());
}

QString Classroom::source() const {
  if (!fault_.isEmpty()) return fault_;
  if (asking()) return lesson_.title;
  if (running()) return (activity_.isEmpty() ? tr("Running") : activity_) + "…";
  if (stage_ == Stage::idle) return tr("This step has not run.");
  if (!paused() && (step().chart || !on_step_view()))
    return tr("These numbers are the step's, and not this picture's.");
  if (const SharedResult& result = evidence_.result) {
    const Record& run = result->record;
    const bool stood_in = step().kernel != KernelChoice() && choices_.kernel() == KernelChoice();
    return qt((run.verdict.passed ? "Run just now by " : "✗ A wrong result from ") + run.kernel.name +
              " on " + run.device.title() + (stood_in ? ", which has no " + step().kernel.text() : "") +
              (needs_cpu() ? ", since the chosen device has no f64" : ""));
  }
  if (!notice_.isEmpty()) return notice_;
  QStringList devices;
  for (const SharedRecord& record : evidence_.records) devices << qt(record->device.title());
  devices.removeDuplicates();
  return tr("Measured just now on %1").arg(devices.join(tr(" and ")));
}

Finding Classroom::lookup(const Fact& fact) const {
  // The fastest of some runs is not known until they have all ended.
  if (stage_ != Stage::done || (!evidence_.result && evidence_.records.empty())) return {.text = "…"};
  const Finding finding = find_fact(fact, evidence_);
  if (!finding.found && !fault_.isEmpty()) return {.text = "…"};
  return finding.found ? finding : Finding{.text = tr("(line %1: %2)").arg(fact.line).arg(finding.text)};
}

void Classroom::announce() {
  if (lesson() != nullptr && !applying_) emit changed();
}

Figure Classroom::cover() const {
  if (asking()) return question_figure(question());
  if (!evidence_.records.empty()) return chart_figure(step(), evidence_.records);
  return notice_figure(running() ? tr("Measuring…") : source());
}

LessonPage Classroom::page() const {
  QString text = (strayed() ? QString() : judgement_) + step().text.trimmed();
  if (step().question && stage_ == Stage::idle)
    text = tr("This step starts with a question. Go back to it when you are ready.");
  if (asking())
    text = tr("Click your prediction, or press its number. The program then runs, and shows who was right.");
  // The picture may have no room for all of a long question, and the card scrolls.
  if (asking() && (question().text.count('\n') > 16 || question().text.size() > 1500))
    text += "\n\n" + QString(question().text).replace("{", "{{");
  Findings findings;
  for (const auto& [braced, fact] : step().facts) findings[braced] = lookup(fact);
  return {.markdown = text,
          .findings = findings,
          .source = source(),
          .failed = !fault_.isEmpty(),
          .strayed = stage_ == Stage::idle || strayed() || !fault_.isEmpty() || (step().chart && !paused()),
          .next_label = asking()             ? tr("Reveal")
                        : has_frames_ahead() ? tr("Go on")
                        : at_end()           ? tr("Finish")
                                             : tr("Next")};
}

}  // namespace gx::ui
