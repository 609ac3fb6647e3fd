// An exercise as an experiment, so that a hand-in takes the same path as any kernel of a user's.
#pragma once

#include "compute/core/experiment.h"
#include "compute/exercises/exercise.h"
#include "compute/users/builds.h"

namespace gx {

/// It is the teacher's fault, and no student's.
struct BrokenExercise : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What runs the teacher's reference. It is confined like any other code that came in a file.
struct ReferenceHost {
  Builds& builds;
  DeviceInfo cpu;
  bool unconfined = false;
};

/// Its parameters are the sizes and `seed`. It must not outlive either argument.
Experiment experiment_of(const Exercise& exercise, const ReferenceHost& host);

}  // namespace gx
