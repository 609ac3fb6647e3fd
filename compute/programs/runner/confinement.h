// Landlock decides which files this process may use, and a seccomp filter which calls of the system.
#pragma once

#include "compute/programs/orders.h"

namespace gx {

/// It lasts for good, also across exec, which only a tool is allowed. Throws std::system_error.
void confine(const Orders& orders);

}  // namespace gx
