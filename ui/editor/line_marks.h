// What a run has to say about each line of a file.
#pragma once

#include <QStringList>

#include "compute/core/simulation.h"

namespace gx::ui {

struct LineMark {
  /// For the gutter, the worst first: "store 32 sectors".
  QStringList costs;
  bool is_wasteful = false;
  QString tip;
  /// To go under the line.
  QString findings;
  bool has_error = false;
  /// It is the other half of a race.
  bool is_named = false;
};

/// By line, from 1. A finding with no line in that file goes on line 1.
std::map<int, LineMark> marks_of(const Simulation& simulation, const std::string& file);

}  // namespace gx::ui
