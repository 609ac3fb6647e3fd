#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compute/core/machine.h"
#include "compute/core/runner.h"

namespace gx::app {

struct Target {
  Device* device = nullptr;
  const Kernel* kernel = nullptr;

  /// "cub on cuda:0"
  [[nodiscard]] std::string name() const { return kernel->info.name + " on " + device->info().id; }
};

/// The devices and the runner, for the window's worker and the command line alike.
/// It belongs to the thread that made it.
class Engine {
 public:
  explicit Engine(const std::vector<Backend>& backends) : machine_(backends) {}

  Machine& machine() { return machine_; }
  /// An empty name means the default.
  Target target(const Experiment& experiment, const std::string& device, const std::string& kernel);
  /// The named kernels, or "all", on each device that has them. Throws if no device has one of them.
  std::vector<Target> targets(const Experiment& experiment, const std::vector<Device*>& devices,
                              const std::string& kernels);

  Result run(const Setup& setup, const Target& target, const RunOptions& options);
  /// From now on, records of these devices carry their copy bandwidth. Each is measured once.
  void measure_copy_bandwidth(const std::vector<Device*>& devices, RunOptions options);

 private:
  Machine machine_;
  Runner runner_;  // after the machine, so that its buffers go before their devices
  std::map<std::string, std::optional<double>> copy_bandwidth_;
};

}  // namespace gx::app
