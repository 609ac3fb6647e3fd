#pragma once

#include "ui/session/run_service.h"
#include "ui/shell/panels.h"

namespace gx::ui {

class Classroom;
class ErrorBanner;
class StatusLine;
class Workbench;

/// Keeps the picture in step with the settings: a change asks for a run, and its result or its failure goes
/// to the panels.
class RunController : public QObject {
  Q_OBJECT

 public:
  RunController(RunService& service, const Panels& panels, Workbench& workbench, Classroom& classroom,
                StatusLine& status, ErrorBanner& banner, QObject* parent);

  /// Before the panels show it, since their signals may ask for a run.
  void set_experiment(const Experiment& experiment);
  void settings_changed();
  [[nodiscard]] Run current_run() const;
  /// For the first preview, once the devices are known.
  void start();
  void stop();

 signals:
  void restart_wanted();

 private:
  void forget_result();
  void preview();
  void measure(bool on_all_devices);
  void show_result(quint64 number, const SharedResult& result);
  void show_failure(quint64 number, const Failure& failure);
  void show_record();
  void offer_remedy(quint64 number, const Failure& failure);

  RunService& service_;
  Panels panels_;
  Workbench& workbench_;
  Classroom& classroom_;
  StatusLine& status_;
  ErrorBanner& banner_;

  const Experiment* experiment_ = nullptr;
  /// The latest preview that was asked for, and whether the settings have changed since.
  quint64 requested_ = 0;
  bool changed_since_ = false;
  /// Previews below this number are not shown: they are older than the one on show, or of another experiment.
  quint64 oldest_wanted_ = 0;
  /// Whether the result on show belongs to the settings on show.
  bool up_to_date_ = false;
  /// The user has agreed to wait for these settings.
  bool patient_ = false;
  std::vector<DeviceId> measured_on_;
};

}  // namespace gx::ui
