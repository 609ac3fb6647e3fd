// How many of a launch's blocks fit at once on one multiprocessor of the GPU that the simulator stands for.
#pragma once

#include <algorithm>

#include "compute/core/simulation.h"

namespace gx {

/// Registers are left out, since only NVIDIA's own compiler knows how many a kernel takes.
struct Occupancy {
  static constexpr std::int64_t most_warps = 64;
  static constexpr std::int64_t most_blocks = 32;
  static constexpr std::int64_t shared_bytes = 233472;
  static constexpr std::int64_t system_bytes_per_block = 1024;

  explicit Occupancy(const SimulatedLaunch& launch)
      : block_warps(std::max(1U, (launch.block[0] * launch.block[1] * launch.block[2] + 31) / 32)),
        block_bytes(launch.shared_bytes + system_bytes_per_block) {}

  [[nodiscard]] std::int64_t blocks_by_warps() const { return most_warps / block_warps; }
  [[nodiscard]] std::int64_t blocks_by_memory() const { return shared_bytes / block_bytes; }
  [[nodiscard]] std::int64_t blocks() const {
    return std::min({most_blocks, blocks_by_warps(), blocks_by_memory()});
  }
  [[nodiscard]] std::int64_t warps() const { return blocks() * block_warps; }
  [[nodiscard]] std::int64_t percent() const { return (100 * warps() + most_warps / 2) / most_warps; }

  std::int64_t block_warps;
  std::int64_t block_bytes;
};

}  // namespace gx
