// The child's end of link.h.
#pragma once

#include "compute/core/device.h"
#include "compute/programs/link.h"

namespace gx {

/// What a vendor's compiler said of a user's code.
struct DoesNotCompile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Service {
  Device* device = nullptr;
  /// Calls solve. A DeviceError from it, or from the wait for what it has queued, is the user's code's fault.
  std::function<void(const LinkWord*)> call;
};

/// Answers commands until the parent has no more. What `start` throws is the answer to the first.
[[noreturn]] void serve(const std::function<Service()>& start);

}  // namespace gx
