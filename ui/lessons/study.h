#pragma once

#include "compute/core/machine.h"
#include "ui/lessons/lesson.h"

namespace gx::ui {

/// What a step's chart takes on this machine: runs where it has the device, and the recording where not.
struct Study {
  Study(const Step& step, const Inventory& inventory, const DeviceId& picked);

  std::vector<Measure> jobs;
  Records recorded;
  /// Says that the recording stands in, and why. Empty if it does not.
  QString notice;
};

/// Says which of the step's kernels nothing here knows, and on which line. Empty if there is none.
QString unknown_kernel(const Step& step, const Inventory& inventory);

Figure chart_figure(const Step& step, const Records& records);

}  // namespace gx::ui
