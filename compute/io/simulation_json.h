// Launches and findings as JSON, for the command line and for the runner's reports. Scripts rely on these
// names.
#pragma once

#include <nlohmann/json.hpp>

#include "compute/core/simulation.h"

namespace gx {

nlohmann::ordered_json json_of(const Finding& finding);
nlohmann::ordered_json json_of(const SimulatedLaunch& launch);
/// An object with `launches` and `findings`.
nlohmann::ordered_json json_of(const Simulation& simulation);

/// These throw if it is not what json_of wrote.
Finding finding_from(const nlohmann::ordered_json& json);
SimulatedLaunch launch_from(const nlohmann::ordered_json& json);

}  // namespace gx
