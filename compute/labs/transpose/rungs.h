// The rungs that CUDA and OpenCL both have.
#pragma once

#include "compute/core/kernel.h"

namespace gx::transpose {

inline KernelInfo textbook_info(const char* name, std::string idea, const char* source) {
  return {.experiment = "transpose",
          .name = name,
          .idea = std::move(idea),
          .main_source = source,
          .is_textbook = true};
}

/// `thread` is the back end's word for one.
inline KernelInfo naive_info(const std::string& thread, const char* source) {
  return textbook_info(
      "naive", "A " + thread + " for each element: reads run along rows, but writes jump down columns.",
      source);
}
inline KernelInfo tiled_info(const char* source) {
  return textbook_info(
      "tiled", "Turns 32×32 tiles in on-chip memory, so that reads and writes both run along rows.", source);
}
inline KernelInfo conflict_free_info(const char* source) {
  return textbook_info("conflict-free",
                       "Pads each row of the tile by one, which spreads a column over all 32 banks.", source);
}
inline KernelInfo large_tiles_info(const char* source) {
  return textbook_info("large-tiles",
                       "Padded 64×64 tiles, which keep more loads in flight and write longer runs.", source);
}

}  // namespace gx::transpose
