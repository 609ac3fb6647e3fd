#pragma once

#include "ui/session/choices.h"
#include "ui/session/messages.h"
#include "ui/session/run_service.h"

namespace gx::ui {

/// Keeps the result on show in step with the choices. A change asks for a run, and an older run's result
/// never replaces a newer one's.
class Preview : public QObject {
  Q_OBJECT

 public:
  Preview(RunService& service, Choices& choices, Messages& messages);

  /// Null until the open experiment has had one.
  [[nodiscard]] const SharedResult& result() const { return result_; }
  /// In its place, while a whole program is picked.
  [[nodiscard]] const SharedProgramRun& program_run() const { return program_run_; }
  /// Whether that belongs to the choices as they now stand.
  [[nodiscard]] bool up_to_date() const { return up_to_date_; }
  /// Why it does not, unless a run is about to mend that.
  [[nodiscard]] const QString& stale_reason() const { return stale_reason_; }
  /// What to show while there is no result.
  [[nodiscard]] const QString& notice() const { return notice_; }
  [[nodiscard]] bool paused() const { return paused_; }
  /// The chosen view of the result, or else the notice.
  [[nodiscard]] Figure figure() const;

  /// False until the first run has been asked for.
  [[nodiscard]] bool started() const { return requested_ > 0; }

  /// For the Run button.
  void run() { paused_ ? emit wanted_while_paused() : request(); }
  /// Allows a run of minutes, until the choices change.
  void agree_to_wait() { patient_ = true; }
  /// Forgets the result. Nothing runs while it is paused, and a run follows when that ends.
  void set_paused(bool paused);
  /// The CPU stands in for the chosen device whenever this says so.
  void set_cpu_rule(std::function<bool()> needs_cpu) { needs_cpu_ = std::move(needs_cpu); }
  void take_stop();

 signals:
  void result_changed(const gx::SharedResult& previous);
  /// The notice or the reason.
  void status_changed();
  void failed(const gx::Failure& failure);
  void wanted_while_paused();

 private:
  void follow_choices();
  void request();
  void request_missing_extras();
  void forget();
  void take_result(quint64 number, const SharedResult& result);
  void take_program_run(quint64 number, const SharedProgramRun& run);
  void take_failure(quint64 number, const Failure& failure);
  void set_status(const QString& stale_reason, const QString& notice);

  RunService& service_;
  Choices& choices_;
  Messages& messages_;
  std::function<bool()> needs_cpu_;
  SharedResult result_;
  SharedProgramRun program_run_;
  /// The draft, if any, that those are of.
  std::string draft_;
  QString stale_reason_;
  QString notice_;
  /// The latest run that was asked for, and whether the choices have changed since.
  quint64 requested_ = 0;
  bool changed_since_ = false;
  /// Runs below this number are not shown: they are older than the one on show, or of another experiment.
  quint64 oldest_wanted_ = 0;
  bool up_to_date_ = false;
  bool patient_ = false;
  bool paused_ = false;
};

}  // namespace gx::ui
