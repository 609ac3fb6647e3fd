#pragma once

#include <QTimer>

#include "ui/session/logbook.h"
#include "ui/session/preview.h"

namespace gx::ui {

/// Asks for measurements of the chosen problem, and enters them in the logbook.
class Measurer : public QObject {
  Q_OBJECT

 public:
  Measurer(RunService& service, const Choices& choices, Preview& preview, Logbook& logbook,
           Messages& messages);

  /// Every kernel, on the chosen device or on all.
  void measure(bool on_all_devices);
  /// The job with the chosen experiment, cache mode and settings, less those that it sweeps.
  [[nodiscard]] Measure completed(Measure job) const;
  void sweep(const Measure& job);
  [[nodiscard]] const std::map<DeviceId, Ceilings>& ceilings() const { return ceilings_; }

 signals:
  /// The user has pressed Measure.
  void starting();
  void ceilings_changed();

 private:
  void take_failure(quint64 number, const Failure& failure);
  void measure_for_baseline();

  RunService& service_;
  const Choices& choices_;
  Preview& preview_;
  Logbook& logbook_;
  Messages& messages_;
  std::map<DeviceId, Ceilings> ceilings_;
  std::vector<DeviceId> measured_on_;
  /// Waits for a slider to come to rest.
  QTimer settling_;
  /// The preview that has been sent to be measured for the baseline.
  SharedRecord sent_;
};

}  // namespace gx::ui
