#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "compute/core/device.h"
#include "compute/core/errors.h"
#include "compute/core/problem.h"

namespace gx {

struct TraceStep {
  std::string label;
  /// How far apart the elements lie that this step brought together.
  Index stride = 0;
  /// What the device held afterwards, in the type and shape of the output.
  Array state;
};
using Trace = std::vector<TraceStep>;

/// A running kernel's line to the runner, between its launches.
class Steps {
 public:
  Steps(Device& device, std::stop_token stop) : device_(device), stop_(std::move(stop)) {}

  /// From now on, `record` appends states shaped like `output` to `trace`.
  void trace_into(Trace& trace, const BufferSpec& output) {
    trace_ = &trace;
    output_ = &output;
  }

  /// Does nothing in a timed run.
  void record(const char* label, Index stride, const Buffer& state) {
    if (trace_ == nullptr) return;
    Array copy(output_->type, output_->shape);
    device_.download(copy.writable(), state, copy.bytes());
    trace_->push_back({label, stride, copy});
  }

  /// Waits for the device and honours Stop. For use between launches long enough to hide the wait.
  void checkpoint() {
    device_.synchronize();
    throw_if_stopped(stop_);
  }

  /// How many items make a launch short enough for Stop to work and for a desktop GPU's watchdog not
  /// to fire. `work_per_item` is in flops at a tuned GEMM's speed.
  static Index slice_size(const DeviceInfo& device, double work_per_item) {
    constexpr Index granule = 64;  // keeps slices aligned to tiles and vectors
    const double budget = device.is_gpu ? 0x1p40 : 0x1p35;
    return std::max<Index>(1, static_cast<Index>(budget / work_per_item) / granule) * granule;
  }

  /// Calls launch(begin, count) over [0, items), in slices of that size.
  template <class Slice>
  void in_slices(Index items, double work_per_item, const Slice& launch) {
    const Index size = slice_size(device_.info(), work_per_item);
    for (Index begin = 0; begin < items; begin += size) {
      if (begin > 0) checkpoint();
      launch(begin, std::min(size, items - begin));
    }
  }

 private:
  Device& device_;
  std::stop_token stop_;
  Trace* trace_ = nullptr;
  const BufferSpec* output_ = nullptr;
};

}  // namespace gx
