#pragma once

#include <QObject>
#include <QString>

#include <string>
#include <vector>

#include "compute/core/machine.h"
#include "compute/core/result.h"

namespace gx::ui {

struct Job {
  const Experiment* experiment = nullptr;
  Settings settings;
  /// A preview runs `kernel` on the first of these. A measurement runs every kernel on each.
  std::vector<std::string> devices;
  std::string kernel;
  Extras extras;
};

struct Failure {
  /// The preview's number, or 0 for a measurement.
  quint64 number = 0;
  QString message;
  /// The parameter at fault, if one is.
  std::string parameter;
};

/// How the window asks for runs. Calls return at once, and the signals come on the window's thread.
class RunService : public QObject {
  Q_OBJECT

 public:
  /// Replaces a preview that is still waiting. Returns a number above all earlier ones.
  virtual quint64 preview(Job job) = 0;
  virtual void measure(Job job) = 0;
  /// Ends the running job, and forgets the waiting ones.
  virtual void stop() = 0;

 signals:
  void devices_found(const gx::Inventory& inventory);
  void previewed(quint64 number, const gx::SharedResult& result);
  void measured(const gx::Record& record);
  void failed(const gx::ui::Failure& failure);
  /// Empty once there is nothing left to do.
  void activity_changed(const QString& activity);
};

}  // namespace gx::ui
