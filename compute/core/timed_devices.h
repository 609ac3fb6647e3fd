// Keeps the simulator out of everything that measures.
#pragma once

#include "compute/core/device.h"

namespace gx {

/// All but the simulator.
std::vector<DeviceInfo> timed_devices(std::vector<DeviceInfo> devices);

/// Throws Unsupported for the simulator.
void require_times(const DeviceInfo& device);

}  // namespace gx
