#pragma once

#include "compute/engine/executor.h"
#include "compute/exercises/grade.h"

namespace gx {

/// Whatever the hand-in does is a failed check. Throws if the exercise or the device is at fault.
ProgramRun grade(Executor& executor, const Grade& request, const RunOptions& options);

}  // namespace gx
