// Keeps the simulator out of everything that measures.
#pragma once

#include "compute/core/device.h"

namespace gx {

/// All but the simulator.
std::vector<DeviceInfo> timed_devices(std::vector<DeviceInfo> devices);

/// Throws Unsupported for the simulator.
void require_times(const DeviceInfo& device);

/// How many threads the CPU's kernels may use. Zero for another device, or a recording that does not say.
inline int cpu_threads(const DeviceInfo& device) {
  return device.backend() == Backend::cpu ? device.compute_units : 0;
}

}  // namespace gx
