#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "compute/core/device.h"
#include "compute/core/experiment.h"
#include "compute/core/kernel_choice.h"

namespace gx {

using Devices = std::vector<std::unique_ptr<Device>>;

struct BackendLoader {
  Backend backend = Backend::other;
  /// Adds what the back end has. Throws DeviceError with the reason if it has no device.
  std::function<void(Kernels&, Devices&)> open;
};
using Backends = std::vector<BackendLoader>;

struct MissingBackend {
  Backend backend = Backend::other;
  std::string reason;
  bool is_remote = false;
};

/// What a machine offers, as plain values that may cross threads.
struct Inventory {
  std::vector<DeviceInfo> devices;
  std::vector<MissingBackend> missing;
  std::vector<KernelInfo> kernels;
  DeviceId default_device;
};

std::vector<DeviceId> ids_of(const std::vector<DeviceInfo>& devices);
std::vector<KernelInfo> ladder_of(const std::vector<KernelInfo>& kernels, const std::string& experiment,
                                  Backend backend);

/// Finds devices and kernels by name. A back end opens on first use, since loading one can take a second.
class Machine {
 public:
  /// Of two equally good devices, the one from the earlier back end is preferred.
  explicit Machine(const Backends& backends);

  Inventory inventory();
  /// The best of all is the best GPU, or else the CPU.
  Device& device(const DeviceId& id);
  /// Ids with commas between them, or "all", which leaves out the simulator.
  std::vector<Device*> devices(const std::string& ids);

  std::vector<KernelInfo> ladder(const std::string& experiment, const Device& device);
  /// A role goes to a kernel that can solve the problem. Throws Unsupported if there is none.
  const Kernel& kernel(const Setup& setup, const Device& device, const KernelChoice& choice);

 private:
  struct Slot {
    BackendLoader loader;
    bool opened = false;
    Kernels kernels;
    Devices devices;
    std::string absence;
  };

  Slot& open(Backend backend);

  std::vector<Slot> slots_;
};

}  // namespace gx
