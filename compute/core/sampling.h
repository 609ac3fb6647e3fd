#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "compute/core/kernel.h"

namespace gx {

struct Sampling {
  /// Comes before each sample, untimed.
  std::function<void()> prepare;
  /// Whether to keep the device busy while the host queues a sample, so that its clock starts with the
  /// work already waiting.
  bool hides_launch = false;
  std::stop_token stop;
};

struct Samples {
  std::vector<double> times_ms;
  /// The median of the readings, where the device gives any.
  std::optional<double> clock_share;
  Timeline median_timeline;
};

/// Warms up, and then samples until `enough_samples`.
Samples take_samples(Device& device, const Launch& launch, const Sampling& sampling);

}  // namespace gx
