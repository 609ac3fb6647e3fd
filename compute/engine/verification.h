#pragma once

#include "compute/engine/executor.h"
#include "compute/engine/reply.h"
#include "compute/engine/request.h"

namespace gx {

void verify(Executor& executor, const Verify& request, const Listener& hear, const RunOptions& options);

}  // namespace gx
