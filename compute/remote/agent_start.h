#pragma once

#include "compute/remote/shell.h"

namespace gx::remote {

/// Turns the shell into an agent of our version, from its PATH or from the user's cache folder there. If it
/// has none and `may_copy`, ours is copied into that folder first. Throws AgentMissing, LinkLost or Stopped.
void start_agent(Shell& shell, bool may_copy, const std::stop_token& stop);

}  // namespace gx::remote
