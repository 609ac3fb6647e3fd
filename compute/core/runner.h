#pragma once

#include <functional>
#include <set>
#include <stop_token>
#include <string>

#include "compute/core/buffers.h"
#include "compute/core/kernel.h"
#include "compute/core/result.h"

namespace gx {

/// The longest run that starts without a question.
constexpr double usual_patience_ms = 60'000;

struct RunOptions {
  /// Sample until the time settles. Otherwise a preview: one checked run.
  bool measure = false;
  Cache cache = Cache::cold;
  /// Add the envelopes and the trace that views need.
  bool for_views = false;
  /// Add the drift, which takes a second run.
  bool with_drift = false;
  /// If set, the executor refuses a run that would take longer.
  std::optional<double> patience_ms;
  /// On the simulator, the block to record.
  std::optional<Focus> focus;
  std::stop_token stop;
  /// Hears what the runner is doing.
  std::function<void(const std::string&)> progress;
};

/// The one path of every run: inputs, upload, launch, download, check, time.
/// It keeps the last problem's inputs, reference and buffers, and must not outlive their device.
class Runner {
 public:
  /// Follows make_room. Throws Unsupported, DeviceError or Stopped. A wrong result is returned, with its
  /// verdict.
  Result run(const Setup& setup, Device& device, const Kernel& kernel, const RunOptions& options);
  /// Throws TooLarge unless the problem fits, if need be once the last one is gone.
  void make_room(const Setup& setup, Device& device);
  /// Lets the last run's device go. The inputs and the reference stay.
  void release_buffers() { buffers_.release(); }

 private:
  void load(const Setup& setup, Device& device, const RunOptions& options);
  double checked_launch(Device& device, const Launch& launch, const RunOptions& options, Record& record);
  void measure(Device& device, const Launch& launch, const RunOptions& options, Result& result);
  void add_view_data(Device& device, const Launch& launch, const RunOptions& options, Result& result);
  void add_drift(Device& device, const Launch& launch, const RunOptions& options, Result& result);
  void run_again(Device& device, const Launch& launch, const RunOptions& options, Trace* trace);

  Setup loaded_;
  DeviceId loaded_device_;
  Arrays inputs_;
  Checker checker_;
  Buffers buffers_;
  /// The kernels that have been launched.
  std::set<std::pair<DeviceId, KernelId>> warm_;
};

}  // namespace gx
