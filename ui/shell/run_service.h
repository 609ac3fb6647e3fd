#pragma once

#include <QObject>
#include <QString>

#include <string>
#include <vector>

#include "compute/core/machine.h"
#include "compute/core/result.h"
#include "compute/io/sweep.h"
#include "ui/drawing/figure.h"

namespace gx::ui {

struct Job {
  const Experiment* experiment = nullptr;
  Settings settings;
  /// A preview runs `kernel` on the first of these. A measurement runs `kernels` on each.
  std::vector<std::string> devices;
  std::string kernel;
  Extras extras;
  std::vector<std::string> kernels{"all"};
  /// Such as "n=2^10..2^20:x2".
  std::vector<std::string> sweeps;
  Cache cache = Cache::cold;
  /// The user has agreed to a run that takes minutes.
  bool patient = false;

  /// Throws InputError.
  [[nodiscard]] SweepPoints points() const;
};

/// What the window can offer after a failure.
enum class Remedy : std::uint8_t { none, run_anyway, restart };

Remedy remedy_for(const std::exception& error);

struct Failure {
  /// The preview's number, or 0 for other work.
  quint64 number = 0;
  QString message;
  /// The parameter at fault, if one is.
  std::string parameter;
  Remedy remedy = Remedy::none;
};

/// Why a kernel has no time at a point of a sweep, or with no point, at any.
struct Omission {
  std::string kernel;
  std::string point;
  std::string reason;
};

struct Progress {
  Index done = 0;
  Index total = 0;
  double seconds_left = 0;

  /// "12 of 40 points, about 30 s left"
  [[nodiscard]] std::string text() const;
};

/// How the window asks for runs. Calls return at once, and the signals come on the window's thread.
class RunService : public QObject {
  Q_OBJECT

 public:
  /// Replaces a preview that is still waiting. Returns a number above all earlier ones.
  virtual quint64 preview(Job job) = 0;
  virtual void measure(Job job) = 0;
  /// Measures in a preview's place and with its numbers, so that either replaces the other.
  virtual quint64 study(std::vector<Job> jobs) = 0;
  /// Of every device. Each is measured once.
  virtual void find_ceilings() = 0;
  /// Runs what a view needs, and answers with `drawn`.
  virtual void draw(Job job, View view) = 0;
  /// Ends the running job, and forgets the waiting ones.
  virtual void stop() = 0;

 signals:
  void devices_found(const gx::Inventory& inventory);
  void previewed(quint64 number, const gx::SharedResult& result);
  void measured(const gx::SharedRecord& record);
  /// After a study's last record comes a null one.
  void studied(quint64 number, const gx::SharedRecord& record);
  void study_omitted(quint64 number, const gx::ui::Omission& omission);
  void sweep_progressed(const gx::ui::Progress& progress);
  void sweep_omitted(const gx::ui::Omission& omission);
  /// It was stopped, or could not start.
  void sweep_abandoned();
  void ceilings_found(const std::string& device, const gx::Ceilings& ceilings);
  void drawn(const QString& name, const gx::ui::Figure& figure);
  void failed(const gx::ui::Failure& failure);
  void backend_lost(const std::string& backend);
  /// Empty once there is nothing left to do.
  void activity_changed(const QString& activity);
};

}  // namespace gx::ui
