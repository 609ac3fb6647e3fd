#pragma once

#include <QTimer>

#include "ui/session/logbook.h"
#include "ui/session/run_service.h"

namespace gx::ui {

class Background;
class CompareMenu;
class ParameterPanel;
class RunBar;
class TimingPanel;

/// The measuring side of the window: joins the logbook and its panel to the run service.
class Workbench : public QObject {
  Q_OBJECT

 public:
  Workbench(RunService& service, Background& background, Logbook& logbook, const ParameterPanel& parameters,
            const RunBar& run_bar, QWidget* window);

  [[nodiscard]] TimingPanel& panel() const { return *panel_; }
  [[nodiscard]] CompareMenu& menu() const { return *menu_; }

  void set_experiment(const Experiment& experiment);
  /// Every kernel, with the settings on show.
  void measure(const std::vector<DeviceId>& devices, bool patient);
  /// The command line that gives the chart on show.
  [[nodiscard]] std::string chart_command() const;

 private:
  [[nodiscard]] Measure job_on(const std::vector<DeviceId>& devices) const;
  [[nodiscard]] Measure sweep_job() const;
  void measure_for_baseline();

  RunService& service_;
  Logbook& logbook_;
  const ParameterPanel& parameters_;
  const RunBar& run_bar_;
  const Experiment* experiment_ = nullptr;
  CompareMenu* menu_;
  TimingPanel* panel_;
  /// The one that the chart shows, whatever has been typed since.
  std::optional<Measure> last_sweep_;
  /// Waits for a slider to come to rest.
  QTimer settling_;
  /// The preview that has been sent to be measured for the baseline.
  SharedRecord sent_;
};

}  // namespace gx::ui
