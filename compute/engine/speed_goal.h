// An exercise's goal of a share of the library's speed.
#pragma once

#include "compute/engine/executor.h"
#include "compute/exercises/exercise.h"
#include "compute/exercises/grade.h"

namespace gx {

/// Throws InputError unless users' kernels can run the goal's problem.
void require_race(const Exercise::Goal& goal);

/// Measures the hand-in as a kernel of that experiment, and then the library.
Graded::Check race_library(Executor& executor, const Exercise::Goal& goal, const Program& hand_in,
                           const DeviceId& device, const RunOptions& options);

}  // namespace gx
