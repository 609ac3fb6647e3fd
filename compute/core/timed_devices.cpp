#include "compute/core/timed_devices.h"

#include "compute/core/errors.h"

namespace gx {

std::vector<DeviceInfo> timed_devices(std::vector<DeviceInfo> devices) {
  std::erase_if(devices, [](const DeviceInfo& device) { return device.is_simulated(); });
  return devices;
}

void require_times(const DeviceInfo& device) {
  if (!device.is_simulated()) return;
  throw Unsupported(
      "sim is the simulator, which has counts and no times; measure on another device, or see the counts "
      "with `gpu-explorer run EXPERIMENT --device sim`");
}

}  // namespace gx
