// What a thread's variables hold at a step of a replay.
#pragma once

#include "compute/core/replay.h"

namespace gx::ui {

struct VariableValue {
  std::string name;
  std::string text;
  /// By that very step.
  bool is_fresh = false;
};

/// Those that are in scope once the thread's warp has made that step.
std::vector<VariableValue> variables_after(const Simulation& simulation, int thread, std::size_t step);

}  // namespace gx::ui
