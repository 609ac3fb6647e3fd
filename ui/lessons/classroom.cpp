#include "ui/lessons/classroom.h"

#include <QScopedValueRollback>

#include "ui/lessons/prose.h"
#include "ui/lessons/study.h"
#include "ui/panels/experiment_list.h"
#include "ui/panels/lesson_card.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/picture_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/widgets/step_player.h"

namespace gx::ui {

Classroom::Classroom(RunService& service, const Panels& panels, QWidget* window)
    : QObject(window), service_(service), panels_(panels), card_(new LessonCard) {
  connect(card_, &LessonCard::previous_wanted, this, &Classroom::previous);
  connect(card_, &LessonCard::next_wanted, this, [this] {
    const bool last = index_ + 1 == std::ssize(lesson_.steps) && !asking() && !has_frames_ahead();
    last ? end() : next();
  });
  connect(card_, &LessonCard::step_wanted, this, &Classroom::enter);
  connect(card_, &LessonCard::return_wanted, this, [this] {
    if (!right_choice_) return enter(index_);
    emit step_entered();
    reveal();
  });
  connect(card_, &LessonCard::end_wanted, this, &Classroom::end);
  connect(&panels.pictures.picture(), &FigureWidget::chosen, this, &Classroom::predict);
  connect(&panels.pictures.player(), &StepPlayer::frame_changed, this, &Classroom::show_page);
  connect(&panels.pictures, &PicturePanel::view_changed, this, &Classroom::follow_user);
  connect(&panels.list, &ExperimentList::chosen, this, &Classroom::follow_user);
  connect(&panels.parameters, &ParameterPanel::changed, this, &Classroom::follow_user);
  connect(&panels.run_bar, &RunBar::run_requested, this, [this] {
    if (covered_) reveal();
  });
  connect(&panels.run_bar, &RunBar::measure_requested, this, &Classroom::follow_user);
  connect(&panels.run_bar, &RunBar::changed, this, [this] {
    if (covered_ && !asking() && panels_.run_bar.device() != studied_on_) reveal();
  });

  connect(&service, &RunService::studied, this, &Classroom::take_record);
  connect(&service, &RunService::study_omitted, this, [this](quint64 number, const Omission& omission) {
    if (number == study_) show_fault(qt(omission.kernel + " was not measured: " + omission.cause.message));
  });
  connect(&service, &RunService::failed, this, [this](quint64 number, const Failure& failure) {
    if (number == study_ && study_ != 0) take_failure(qt(failure.message));
  });
  connect(&service, &RunService::activity_changed, this, [this](const QString& activity) {
    activity_ = activity;
    if (running()) show_page();
  });
}

void Classroom::set_inventory(const Inventory& inventory) {
  inventory_ = inventory;
  if (running()) reveal();
}

void Classroom::adopt(Lesson lesson, int index) {
  lesson_ = std::move(lesson);
  index_ = std::clamp(index, 0, static_cast<int>(lesson_.steps.size()) - 1);
  QStringList titles;
  for (const Step& each : lesson_.steps) titles << each.title;
  card_->set_steps(titles);
  emit teaching_changed(true);
}

void Classroom::start(Lesson lesson, int index) {
  adopt(std::move(lesson), index);
  enter(index_);
}

void Classroom::resume(Lesson lesson, int index) {
  adopt(std::move(lesson), index);
  strayed() ? show_page() : enter(index_);
}

void Classroom::end() {
  if (lesson() == nullptr) return;
  stage_ = Stage::idle;
  lesson_ = {};
  forget_run();
  uncover();
  panels_.pictures.set_told(false);
  emit teaching_changed(false);
  emit changed();
}

bool Classroom::has_frames_ahead() const {
  return step().frame && on_step_view() &&
         panels_.pictures.player().frame() < panels_.pictures.player().frames();
}

void Classroom::next() {
  if (asking()) return reveal();
  StepPlayer& player = panels_.pictures.player();
  if (has_frames_ahead()) return player.jump_to(player.frame() + 1);
  if (index_ + 1 < std::ssize(lesson_.steps)) enter(index_ + 1);
}

void Classroom::previous() {
  StepPlayer& player = panels_.pictures.player();
  if (on_step_view() && player.frame() > step().frame.value_or(player.frames()))
    return player.jump_to(player.frame() - 1);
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
  panels_.pictures.cover(question_figure(question()));
  show_page();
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
  covered_ = true;
  emit covering_changed();
  panels_.list.select(step().experiment().name);
  panels_.run_bar.pick_kernel(step().kernel);
  panels_.pictures.start_over(step().view);
  panels_.pictures.set_told(!step().chart || asking());  // a chart's caption gives its method
  if (panels_.parameters.settings() != step().settings) panels_.parameters.set_settings(step().settings);
  panels_.parameters.show_resolved(step().setup.parameters);
}

void Classroom::reveal() {
  stage_ = Stage::running;
  apply_step();
  if (!step().chart) {
    uncover();
    panels_.pictures.choose(step().option);
  } else if (!inventory_.devices.empty()) {
    studied_on_ = panels_.run_bar.device();
    const Study study(step(), inventory_, studied_on_);
    notice_ = study.notice;
    evidence_.records = study.recorded;
    if (!study.jobs.empty()) study_ = service_.study(study.jobs);
    if (study.jobs.empty()) finish();
  }
  show_page();
}

void Classroom::take_record(quint64 number, const SharedRecord& record) {
  if (number != study_) return;
  record ? evidence_.records.push_back(record) : finish();
  show_page();
}

void Classroom::take_result(const SharedResult& result) {
  if (stage_ == Stage::idle || !on_step_view() || step().chart) return;
  if (const Extras& wanted = panels_.pictures.wanted_extras(); wanted != Extras() && wanted != result->extras)
    return;
  const bool first = !evidence_.result;
  evidence_.result = result;
  fault_.clear();
  if (first && step().frame) panels_.pictures.player().jump_to(step().frame.value_or(0));
  stage_ = Stage::running;
  if (result->complete) finish();
  show_page();
}

void Classroom::take_failure(const QString& message) {
  if (stage_ == Stage::idle || asking()) return;
  stage_ = Stage::done;
  show_fault(message);
}

void Classroom::show_fault(const QString& message) {
  fault_ = message;
  show_page();
}

const Question& Classroom::question() const {
  static const Question none;
  const std::optional<Question>& asked = step().question;
  return asked ? *asked : none;
}

std::vector<std::string> Classroom::controls() const {
  const bool apply = lesson() != nullptr && !covered_ && panels_.list.current() == step().experiment().name;
  return apply ? step().controls : std::vector<std::string>();
}

bool Classroom::needs_cpu() const {
  const auto device = std::ranges::find(inventory_.devices, panels_.run_bar.device(), &DeviceInfo::id);
  return lesson() != nullptr && step().needs_doubles && on_step_view() &&
         device != inventory_.devices.end() && !device->has_doubles;
}

void Classroom::finish() {
  stage_ = Stage::done;
  if (const QString fault = unknown_kernel(step(), inventory_); !fault.isEmpty()) fault_ = fault;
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
  if (covered_) {
    if (stage_ != Stage::done) stage_ = Stage::idle;
    uncover();
  }
  panels_.pictures.set_told(on_step_view());
  show_page();
}

void Classroom::uncover() {
  study_ = 0;
  if (!std::exchange(covered_, false)) return;
  panels_.pictures.cover(std::nullopt);
  emit covering_changed();
}

bool Classroom::on_step_view() const {
  return !covered_ && panels_.list.current() == step().experiment().name &&
         panels_.pictures.view_name() == step().view;
}

bool Classroom::strayed() const {
  const bool same_problem =
      panels_.list.current() == step().experiment().name && panels_.parameters.settings() == step().settings;
  return !same_problem || (!covered_ && !step().chart && !on_step_view());
}

QString Classroom::source() const {
  if (!fault_.isEmpty()) return fault_;
  if (asking()) return lesson_.title;
  if (running()) return (activity_.isEmpty() ? tr("Running") : activity_) + "…";
  if (stage_ == Stage::idle) return tr("This step has not run.");
  if (!covered_ && (step().chart || !on_step_view()))
    return tr("These numbers are the step's, and not this picture's.");
  if (const SharedResult& result = evidence_.result) {
    const Record& run = result->record;
    const bool stood_in = !step().kernel.empty() && panels_.run_bar.kernel().empty();
    return qt((run.verdict.passed ? "Run just now by " : "✗ A wrong result from ") + run.kernel.name +
              " on " + run.device.title() + (stood_in ? ", which has no " + step().kernel : "") +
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

void Classroom::show_page() {
  if (lesson() == nullptr || applying_) return;
  if (covered_ && !asking()) {
    const QString wait = running() ? tr("Measuring…") : source();
    panels_.pictures.cover(evidence_.records.empty() ? notice_figure(wait)
                                                     : chart_figure(step(), evidence_.records));
  }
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
  const bool last = index_ + 1 == std::ssize(lesson_.steps);
  card_->show_page(
      {.title = step().title,
       .place = tr("%1 of %2").arg(index_ + 1).arg(lesson_.steps.size()),
       .markdown = text,
       .findings = findings,
       .source = source(),
       .failed = !fault_.isEmpty(),
       .strayed = stage_ == Stage::idle || strayed() || !fault_.isEmpty() || (step().chart && !covered_),
       .has_previous = index_ > 0 || step().frame,
       .next_label = asking()             ? tr("Reveal")
                     : has_frames_ahead() ? tr("Go on")
                     : last               ? tr("Finish")
                                          : tr("Next")});
  emit changed();
}

}  // namespace gx::ui
