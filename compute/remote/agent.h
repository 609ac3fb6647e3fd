#pragma once

#include "compute/core/machine.h"

namespace gx::remote {

/// Serves the orders on standard input with an engine of its own, and ends the process when the link does.
[[noreturn]] void serve_link(Backends backends);

}  // namespace gx::remote
