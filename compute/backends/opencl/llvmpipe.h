#pragma once

#include "compute/core/device.h"

namespace gx {

/// For KernelInfo::needs, where a work-item's loops turn very often even in a modest problem.
inline std::string needs_long_loops(const DeviceInfo& device) {
  return device.name.starts_with("llvmpipe")
             ? "needs longer loops than Mesa's llvmpipe allows, which ends them after 65,535 turns"
             : "";
}

}  // namespace gx
