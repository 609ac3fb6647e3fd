#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "compute/core/device.h"
#include "compute/core/experiment.h"
#include "compute/core/kernel.h"

namespace gx {

using Devices = std::vector<std::unique_ptr<Device>>;

struct Backend {
  std::string name;
  /// Adds what the back end has. Throws DeviceError with the reason if it has no device.
  std::function<void(Kernels&, Devices&)> open;
};

struct MissingBackend {
  std::string name;
  std::string reason;
};

/// What a machine offers, as plain values that may cross threads.
struct Inventory {
  std::vector<DeviceInfo> devices;
  std::vector<MissingBackend> missing;
  std::vector<KernelInfo> kernels;
  std::string default_device;
};

std::vector<KernelInfo> ladder_of(const std::vector<KernelInfo>& kernels, const std::string& experiment,
                                  const std::string& backend);

/// Finds devices and kernels by name. A back end opens on first use, since loading one can take a second.
class Machine {
 public:
  /// Of two equally good devices, the one from the earlier back end is preferred.
  explicit Machine(const std::vector<Backend>& backends);

  Inventory inventory();
  /// An id, a back end's name for its best device, or nothing for the best GPU, else the CPU.
  Device& device(const std::string& id);
  /// Ids with commas between them, or "all".
  std::vector<Device*> devices(const std::string& ids);

  std::vector<KernelInfo> ladder(const std::string& experiment, const Device& device);
  /// A name, or "library" or "tuned" for the last such kernel that can solve the problem, or nothing for
  /// the first of those two that exists. Throws Unsupported if there is none.
  const Kernel& kernel(const Setup& setup, const Device& device, const std::string& name);

 private:
  struct Slot {
    Backend backend;
    bool opened = false;
    Kernels kernels;
    Devices devices;
    std::string absence;
  };

  Slot& open(const std::string& backend);

  std::vector<Slot> slots_;
};

}  // namespace gx
