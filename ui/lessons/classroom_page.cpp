// What the classroom says and shows of its step.
#include "compute/exercises/grade.h"
#include "ui/lessons/classroom.h"
#include "ui/lessons/study.h"

namespace gx::ui {

QString Classroom::source() const {
  if (!fault_.isEmpty()) return fault_;
  if (asking() || !step().runs()) return lesson_.title;
  if (running() && step().code && on_step_subject() && !choices_.draft()->doubt().isEmpty())
    return tr("The step's code runs once you allow it.");
  if (running()) return (activity_.isEmpty() ? tr("Running") : activity_) + "…";
  if (stage_ == Stage::idle) return tr("This step has not run.");
  if (step().code ? !on_step_subject() : !paused() && (step().chart || !on_step_view()))
    return tr("These numbers are the step's, and not this picture's.");
  return run_source();
}

QString Classroom::run_source() const {
  if (evidence_.program) return tr("Run just now on the simulator");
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
  if (stage_ != Stage::done || evidence_.empty()) return {.text = "…"};
  Finding finding = find_fact(fact, evidence_);
  if (finding.found || finding.is_noisy) return finding;
  if (!fault_.isEmpty() || (step().code && strayed())) return {.text = "…"};
  return {.text = tr("(line %1: %2)").arg(fact.line).arg(finding.text)};
}

Figure Classroom::cover() const {
  if (asking()) return question_figure(question(), step().lab());
  if (!evidence_.records.empty()) return chart_figure(step(), evidence_.records);
  return step().illustration.value_or(notice_figure(running() ? tr("Measuring…") : source()));
}

QString Classroom::text() const {
  if (asking()) {
    const QString invitation =
        tr("Click your prediction, or press its number. The program then runs, and shows who was right.");
    // The picture may have no room for all of a long question, and the card scrolls.
    const bool is_long = question().text.count('\n') > 16 || question().text.size() > 1500;
    return invitation + (is_long ? "\n\n" + QString(question().text).replace("{", "{{") : QString());
  }
  if (step().question && stage_ == Stage::idle)
    return tr("This step starts with a question. Go back to it when you are ready.");
  const SharedProgramRun& run = evidence_.program;
  if (run && run->attempt && run->attempt->graded.first_failure() == nullptr)
    return tr(
        "**✓ Passed.** Your code is right at every size, and meets every goal. It stays in the Write menu, "
        "under Exercises.");
  return (strayed() ? QString() : judgement_) + step().text.trimmed();
}

LessonPage Classroom::page() const {
  Findings findings;
  bool is_noisy = false;
  for (const auto& [braced, fact] : step().facts) is_noisy |= (findings[braced] = lookup(fact)).is_noisy;
  const bool is_astray =
      stage_ == Stage::idle || strayed() || !fault_.isEmpty() || (step().chart && !paused());
  return {.markdown = text(),
          .findings = findings,
          .source = (is_noisy ? tr("The times are too noisy for an exact ratio. ") : QString()) + source(),
          .failed = !fault_.isEmpty(),
          .strayed = is_astray,
          .return_label = is_astray       ? tr("Back to the step")
                          : right_choice_ ? tr("Ask again")
                                          : QString(),
          .next_label = asking()                 ? tr("Reveal")
                        : has_frames_ahead()     ? tr("Go on")
                        : !at_end()              ? tr("Next")
                        : lesson_.next.isEmpty() ? tr("Finish")
                                                 : tr("Next lesson")};
}

}  // namespace gx::ui
