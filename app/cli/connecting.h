#pragma once

#include "app/cli/commands.h"

namespace gx::app {

/// Makes the link that --remote names. A person at a terminal is asked before the agent is copied.
void connect(Engine& engine, const Arguments& arguments);

}  // namespace gx::app
