#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compute/core/machine.h"
#include "compute/core/runner.h"
#include "ui/drawing/figure.h"

namespace gx::app {

struct Target {
  Device* device = nullptr;
  const Kernel* kernel = nullptr;

  bool operator==(const Target&) const = default;
  /// The setup itself, or the same in f32 if only its data asked for an f64 that cannot be had here.
  [[nodiscard]] Setup suited(const Setup& setup) const;
  /// "cub on cuda:0"
  [[nodiscard]] std::string name() const { return kernel->info.name + " on " + device->info().id; }
};

/// The devices and the runner, for the window's worker and the command line alike.
/// It belongs to the thread that made it.
class Engine {
 public:
  explicit Engine(const std::vector<Backend>& backends) : machine_(backends) {}

  Machine& machine() { return machine_; }
  /// By back end, the fault that put an end to it.
  [[nodiscard]] const std::map<std::string, std::string>& losses() const { return losses_; }
  /// An empty name means the default.
  Target target(const Setup& setup, const std::string& device, const std::string& kernel);
  /// Every kernel of the device that can solve the problem.
  std::vector<Target> targets(const Setup& setup, Device& device);
  /// The simplest kernel that records its steps, or else the default.
  Target tracing_target(const Setup& setup, const std::string& device);

  Result run(const Setup& setup, const Target& target, const RunOptions& options);
  /// With all that a view needs. `settings` are those that `setup` came from.
  SharedResult run_for_view(const Setup& setup, const Settings& settings, const Target& target,
                            const Extras& extras, RunOptions options = {},
                            const std::function<void(const SharedResult&)>& show_partial = {});
  /// A view's picture, by `kernel` if that can give it and otherwise by one that can.
  SharedResult run_view(const Experiment& experiment, const Settings& settings, const ui::View& view,
                        const std::string& device, const std::string& kernel, const RunOptions& options);

  /// From now on, records carry the ceilings that this problem comes under. Each is measured once.
  void measure_ceilings_for(const Setup& setup, Device& device, const RunOptions& options);
  Ceilings measure_all_ceilings(Device& device, const RunOptions& options);

 private:
  Result guarded_run(const Setup& setup, const Target& target, const RunOptions& options);
  void measure_ceiling(Device& device, const std::string& name, RunOptions options);

  Machine machine_;
  Runner runner_;  // after the machine, so that its buffers go before their devices
  /// By device. One that it cannot reach at all is zero.
  std::map<std::string, Ceilings> ceilings_;
  std::map<std::string, std::string> losses_;
};

}  // namespace gx::app
