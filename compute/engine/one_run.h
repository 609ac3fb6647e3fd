#pragma once

#include "compute/engine/executor.h"
#include "compute/engine/reply.h"
#include "compute/engine/request.h"

namespace gx {

/// The settings of a variant.
Settings varied(const Settings& settings, const Variation& variation);

/// The run, and then the variants that its view needs.
void run_once(Executor& executor, const Run& request, const Listener& hear, RunOptions options);

}  // namespace gx
