#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "compute/core/device.h"
#include "compute/core/errors.h"

namespace gx {

struct TraceStep {
  /// A place before the step that fed a place after it.
  struct Link {
    Index from = 0;
    Index to = 0;
  };

  /// A link may also come from the operator's identity, or from the input at its own place.
  static constexpr Index from_identity = -1;
  static constexpr Index from_input = -2;

  std::string label;
  /// What the device held afterwards. A place that no link leads to is out of use.
  Array state;
  std::vector<Link> links;
  /// Pairs of places that were compared, whether or not they then changed over.
  std::vector<Link> comparisons;
  /// The additions or comparisons that it took, which could all run at once.
  Index operations = 0;
};
using Trace = std::vector<TraceStep>;

/// A running kernel's line to the runner, between its launches.
class Steps {
 public:
  Steps(Device& device, std::stop_token stop, Trace* trace = nullptr)
      : device_(device), stop_(std::move(stop)), trace_(trace) {}

  /// True only in a separate, untimed run.
  [[nodiscard]] bool tracing() const { return trace_ != nullptr; }
  void record(TraceStep step) { trace_->push_back(std::move(step)); }
  Array read(const Buffer& buffer, ElementType type, Index count) {
    Array copy(type, {count});
    device_.download(copy.writable(), buffer, copy.bytes());
    return copy;
  }

  /// Waits for the device and honours Stop.
  void checkpoint() {
    device_.synchronize();
    throw_if_stopped(stop_);
  }

  /// Follows each of many launches, and makes a checkpoint once they are long enough to hide the wait.
  /// Work is counted in flops at a tuned GEMM's speed.
  void pace(double work) {
    unpaused_work_ += work;
    if (unpaused_work_ < device_.slice_work()) return;
    unpaused_work_ = 0;
    checkpoint();
  }

  /// How many items make a launch short enough for Stop to work and for a desktop GPU's watchdog not to fire.
  static Index slice_size(const Device& device, double work_per_item) {
    constexpr Index granule = 64;  // keeps slices aligned to tiles and vectors
    return std::max<Index>(1, static_cast<Index>(device.slice_work() / work_per_item) / granule) * granule;
  }

  /// Calls launch(begin, count) over [0, items), in slices of that size.
  template <class Slice>
  void in_slices(Index items, double work_per_item, const Slice& launch) {
    const Index size = slice_size(device_, work_per_item);
    for (Index begin = 0; begin < items; begin += size) {
      if (begin > 0) checkpoint();
      launch(begin, std::min(size, items - begin));
    }
  }

 private:
  Device& device_;
  std::stop_token stop_;
  Trace* trace_;
  double unpaused_work_ = 0;
};

}  // namespace gx
