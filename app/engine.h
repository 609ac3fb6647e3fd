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

  bool operator==(const Target&) const = default;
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
  Target target(const Setup& setup, const std::string& device, const std::string& kernel);
  /// The named kernels on each device that has them, or "all" that can solve the problem. Throws if no
  /// device has one of the names.
  std::vector<Target> targets(const Setup& setup, const std::vector<Device*>& devices,
                              const std::string& kernels);
  /// The simplest kernel that records its steps, or else the default.
  Target tracing_target(const Setup& setup, const std::string& device);

  Result run(const Setup& setup, const Target& target, const RunOptions& options);
  /// With all that a view needs. `settings` are those that `setup` came from.
  SharedResult run_for_view(const Setup& setup, const Settings& settings, const Target& target,
                            const Extras& extras, RunOptions options = {},
                            const std::function<void(const SharedResult&)>& show_partial = {});
  /// From now on, records of these devices carry their copy bandwidth. Each is measured once.
  void measure_copy_bandwidth(const std::vector<Device*>& devices, RunOptions options);

 private:
  Machine machine_;
  Runner runner_;  // after the machine, so that its buffers go before their devices
  std::map<std::string, std::optional<double>> copy_bandwidth_;
};

}  // namespace gx::app
