// Runs a launch's blocks.
#pragma once

#include "compute/simulator/machine/context.h"

namespace gx::sim {

/// Is told now and then how many blocks have ended. To end the launch it gives the reason, or throws.
using Pulse = std::function<std::optional<Fault>(std::uint64_t blocks_done)>;

/// The blocks run one after another, unless they wait for each other. Then as many run side by side as would
/// on an H100.
Ending run_grid(LaunchContext& launch, const Pulse& pulse);

}  // namespace gx::sim
