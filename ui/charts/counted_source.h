// A simulation as a reader wants it: for each kernel, the lines of source that cost something or have a bug.
#pragma once

#include <QString>

#include "compute/core/simulation.h"

namespace gx::ui {

struct CountedLine {
  /// "13", or "tile.cuh:13" where there are several files. Empty if it is not known.
  QString number;
  QString source;
  Counts counts;
  std::vector<gx::Finding> findings;
};

struct CountedKernel {
  QString name;
  /// What follows the name, such as the sizes of its launches.
  QString detail;
  Counts total;
  std::vector<CountedLine> lines;
};

/// In the order of their first launches. After them come the findings of no launch, such as the host's.
std::vector<CountedKernel> counted_source(const Simulation& simulation);

}  // namespace gx::ui
