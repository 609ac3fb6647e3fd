#pragma once

#include "compute/core/result.h"

namespace gx::transfer {

inline constexpr std::array bus_directions{"upload", "download"};

/// Each method that the device has, in each of those directions.
inline std::vector<Variation> methods_plan(const Result& result) {
  std::vector<Variation> variations;
  for (const char* direction : bus_directions) {
    for (const KernelInfo& method : result.ladder) {
      if (method.lack(result.record.device).empty())
        variations.push_back({{{"direction", direction}}, method.name});
    }
  }
  return variations;
}

}  // namespace gx::transfer
