#include "ui/panels/status_line.h"

#include "compute/core/text.h"
#include "compute/exercises/grade.h"
#include "ui/charts/record_labels.h"
#include "ui/drawing/finding_text.h"

namespace gx::ui {

StatusLine::StatusLine(const Session& session) : session_(session) {
  setSizeGripEnabled(false);
  setContentsMargins(10, 0, 10, 3);
  activity_->setAlignment(align_right);
  activity_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  speed_->setContentsMargins(14, 0, 0, 0);
  for (QLabel* label : {verdict_, speed_, activity_, file_work_}) {
    label->setTextFormat(Qt::PlainText);
    label->setMinimumWidth(1);  // long text must not widen the window
    addWidget(label, label == activity_ ? 1 : 0);
  }
  file_bar_->setRange(0, 0);
  file_bar_->setTextVisible(false);
  file_bar_->setFixedSize(80, 4);
  addWidget(file_bar_);
  show_file_work({});
  delay_.setSingleShot(true);
  delay_.setInterval(120);
  connect(&delay_, &QTimer::timeout, this, [this] {
    busy_ = true;
    show_activity(pending_);
  });
  connect(&session.service, &RunService::activity_changed, this, &StatusLine::show_activity);
  connect(&session.background, &Background::activity_changed, this, &StatusLine::show_file_work);
  connect(&session.messages, &Messages::noted, this, &StatusLine::show_note);
  connect(&session.logbook, &Logbook::changed, this, &StatusLine::show_record);
  connect(&session.preview, &Preview::result_changed, this, &StatusLine::show_record);
  connect(&session.preview, &Preview::status_changed, this, &StatusLine::show_record);
}

void StatusLine::show_record() {
  const Preview& preview = session_.preview;
  const SharedResult& result = preview.result();
  if (preview.program_run() && preview.stale_reason().isEmpty()) return show_program(*preview.program_run());
  const SharedRecord record =
      result && result->simulation ? SharedRecord(result, &result->record) : session_.logbook.current();
  if (!record || !result || !preview.stale_reason().isEmpty()) {
    set_role(*verdict_, "muted");
    verdict_->setText(preview.stale_reason());
    verdict_->setToolTip({});
    return speed_->clear();
  }
  // A measurement may be old or restored, so its verdict stands in for the picture's only if it failed.
  const Verdict& verdict = record->verdict.passed ? result->record.verdict : record->verdict;
  // The last experiment's result stays until the next one has its own.
  const bool is_of_views = result->record.experiment == session_.choices.experiment().name;
  const QString fault = !verdict.passed
                            ? qt(verdict.summary())
                            : objection_to(*result, is_of_views ? std::span(session_.choices.views())
                                                                : std::span<const View>());
  set_role(*verdict_, fault.isEmpty() ? "good" : "bad");
  verdict_->setText(fault.isEmpty() ? qt("✓ " + verdict.summary()) : "✗ " + fault);
  verdict_->setToolTip(tr("The largest error is %1, where %2 was allowed.")
                           .arg(verdict.max_error, 0, 'g', 3)
                           .arg(verdict.tolerance, 0, 'g', 3));
  if (!fault.isEmpty()) {
    verdict_->setToolTip(as_plain_tip(verdict_->text()));
    verdict_->setText(verdict_->fontMetrics().elidedText(verdict_->text(), Qt::ElideRight, width() * 3 / 4));
  }
  if (const auto& simulation = result->simulation) {
    if (const Finding* error = simulation->first_error()) verdict_->setText("✗ " + brief_text(*error));
    speed_->setToolTip(tr("The Counts view shows each finding on its line."));
    const auto findings = static_cast<double>(simulation->findings.size());
    return speed_->setText(
        tr("simulated  ·  %1").arg(findings == 0 ? tr("no findings") : qt(counted(findings, "finding"))));
  }

  QStringList parts{tr("kernel %1").arg(qt(record->time_text())), qt(record->doubts()),
                    qt(record->headline_rate())};
  if (const auto share = record->share_of_copy())
    parts << tr("%1 of copy bandwidth").arg(qt(format_share(*share)));
  parts.removeAll(QString());
  speed_->setText(verdict.passed ? parts.join(QStringLiteral("  ·  ")) : QString());
  speed_->setToolTip(timing_details(*record));
}

void StatusLine::show_program(const ProgramRun& run) {
  const Finding* error = run.simulation.first_error();
  const Graded::Check* failure = run.attempt ? run.attempt->graded.first_failure() : nullptr;
  set_role(*verdict_, error == nullptr && failure == nullptr ? "good" : "bad");
  verdict_->setText(error != nullptr     ? "✗ " + brief_text(*error)
                    : failure != nullptr ? tr("✗ Not passed yet: %1").arg(qt(failure->title))
                    : run.attempt        ? tr("✓ Passed")
                                         : tr("✓ No error was found"));
  verdict_->setToolTip({});
  speed_->setText(run.exit_code ? tr("simulated  ·  exit code %1").arg(*run.exit_code) : tr("simulated"));
  speed_->setToolTip({});
}

void StatusLine::show_activity(const QString& activity) {
  pending_ = activity;
  if (activity.isEmpty()) {
    delay_.stop();
    busy_ = false;
  } else if (!busy_ && !delay_.isActive()) {
    note_.clear();
    delay_.start();
  }
  // A simulation adds advice, for which the line has no room.
  activity_->setText(busy_ ? activity.section(". ", 0, 0) + "…" : note_);
  activity_->setToolTip(as_plain_tip(busy_ ? activity : note_));
  emit busy_changed(busy_);
}

void StatusLine::show_file_work(const QString& activity) {
  file_work_->setText(activity + "…");
  file_work_->setVisible(!activity.isEmpty());
  file_bar_->setVisible(!activity.isEmpty());
}

void StatusLine::show_note(const QString& note) {
  note_ = note;
  activity_->setText(note);
  activity_->setToolTip(as_plain_tip(note));  // it may be too long for the line
}

}  // namespace gx::ui
