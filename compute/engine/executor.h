#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compute/core/machine.h"
#include "compute/core/runner.h"
#include "compute/users/builds.h"

namespace gx {

struct Target {
  Device* device = nullptr;
  const Kernel* kernel = nullptr;
  /// Its place in the ladder.
  int rung = 0;
  /// Holds a user's kernel, which no back end does.
  std::shared_ptr<const Kernel> own;

  /// The setup itself, or the same in f32 if only its data asked for an f64 that cannot be had here.
  [[nodiscard]] Setup suited(const Setup& setup) const;
  /// "cub on cuda:0"
  [[nodiscard]] std::string name() const { return kernel->info.name + " on " + device->info().id.text(); }
};

/// Behind the engine's door: finds a device and a kernel, refuses what is too large or too long, and has the
/// runner run the rest.
class Executor {
 public:
  explicit Executor(const Backends& backends) : machine_(backends) {}

  Machine& machine() { return machine_; }
  Builds& builds() { return builds_; }
  /// The runner keeps the last problem, which must not outlive its experiment.
  void forget_problem() { runner_ = Runner(); }
  /// By back end, the fault that put an end to it.
  [[nodiscard]] const std::map<Backend, std::string>& losses() const { return losses_; }
  /// Ours, and then those of the sources that the device can run.
  std::vector<KernelInfo> ladder(const Experiment& experiment, const Device& device,
                                 const std::vector<Program>& sources);
  Target target(const Setup& setup, const DeviceId& device, const KernelChoice& kernel,
                const std::vector<Program>& sources = {});

  Result run(const Setup& setup, const Target& target, const RunOptions& options);

  /// From now on, records carry the ceilings that this run comes under. Each is measured once.
  void measure_ceilings_for(const Setup& setup, const Target& target, const RunOptions& options);
  Ceilings measure_all_ceilings(Device& device, const RunOptions& options);

 private:
  Result guarded_run(const Setup& setup, const Target& target, const RunOptions& options);
  void measure_ceiling(Device& device, const std::string& name, RunOptions options);

  Machine machine_;
  Builds builds_;
  Runner runner_;  // after the machine, so that its buffers go before their devices
  /// One that a device cannot reach at all is zero.
  std::map<DeviceId, Ceilings> ceilings_;
  std::map<Backend, std::string> losses_;
};

}  // namespace gx
