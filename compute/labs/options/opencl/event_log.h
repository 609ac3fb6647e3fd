#pragma once

#include "compute/backends/opencl/opencl_device.h"
#include "compute/core/timeline.h"

namespace gx::options {

/// Puts stamps round commands. A command's own event would miss what a driver moves on its behalf.
class EventLog {
 public:
  explicit EventLog(OpenClDevice& device) : device_(device) {}

  void start(cl_command_queue queue) {
    spans_.clear();
    origin_ = mark(queue, {});
    check_opencl(origin_.event.wait(), "clWaitForEvents");
  }

  /// The work waits for `after`, if that is set. Returns its end.
  cl::Event add(Activity::Kind kind, int chunk, cl_command_queue queue, const cl::Event& after,
                const std::function<void()>& work) {
    const Stamp start = mark(queue, after);
    work();
    return spans_.emplace_back(Activity{kind, chunk}, start, mark(queue, {})).end.event;
  }

  [[nodiscard]] Timeline timeline() const {
    Timeline timeline;
    for (const auto& [activity, start, end] : spans_)
      timeline.push_back(
          {activity.kind, activity.chunk, elapsed_ms(origin_, start), elapsed_ms(origin_, end)});
    return timeline;
  }

 private:
  struct Span {
    Activity activity;
    Stamp start;
    Stamp end;
  };

  Stamp mark(cl_command_queue queue, const cl::Event& after) {
    const bool waits = after() != nullptr;
    if (waits)
      check_opencl(clEnqueueBarrierWithWaitList(queue, 1, &after(), nullptr), "clEnqueueBarrierWithWaitList");
    Stamp stamp = device_.stamp(queue);
    check_opencl(clFlush(queue), "clFlush");
    return stamp;
  }

  OpenClDevice& device_;
  Stamp origin_;
  std::vector<Span> spans_;
};

}  // namespace gx::options
