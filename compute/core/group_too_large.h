#pragma once

#include "compute/core/errors.h"

namespace gx {

/// A compiled kernel may allow fewer threads in a group than its device does.
class GroupTooLarge : public Unsupported {
 public:
  GroupTooLarge(const std::string& message, std::string parameter, Index largest)
      : Unsupported(message, std::move(parameter)), largest_(largest) {}

  [[nodiscard]] Index largest() const { return largest_; }

 private:
  Index largest_;
};

}  // namespace gx
