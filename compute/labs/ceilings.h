// The runs that find what a device can do at best. They come from several labs.
#pragma once

#include "compute/core/device.h"
#include "compute/core/experiment.h"
#include "compute/core/machine.h"

namespace gx {

/// A run whose headline rate a ceiling is at least.
struct Trial {
  Setup setup;
  KernelChoice kernel;
};

/// Those of `Ceilings` that a device has.
std::vector<std::string> ceiling_names(const DeviceInfo& device);
struct ArithmeticLimit {
  std::string ceiling;
  /// The flops of that kind that each of the problem's takes.
  double cost = 1;
};
/// The ceiling that a kernel's arithmetic comes under.
ArithmeticLimit arithmetic_limit_of(const Setup& setup, const DeviceInfo& device, const KernelInfo& kernel);
/// None for the copy.
std::vector<Trial> trials_for(const std::string& ceiling, const DeviceInfo& device);
/// In bytes per second, or zero. A trial would hold the copy's bytes twice more on the host, to check them.
double copy_bandwidth(Machine& machine, Device& device, const std::stop_token& stop);

}  // namespace gx
