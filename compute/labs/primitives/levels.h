// Blocks cannot wait for one another, so a device-wide reduction takes several launches: each block
// combines a chunk into one partial result, and the next level combines those. At block or warp
// scope the first level is also the last.
#pragma once

#include <functional>

#include "compute/core/kernel.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

struct Level {
  /// The first level reads values and the last writes results. In between lie partial results.
  bool first = false;
  bool last = false;
  const Buffer* from = nullptr;
  const Buffer* to = nullptr;
  Index count = 0;
  Index chunk = 0;
  Index blocks = 0;
  int threads = 0;
  /// A tree stops at this many values for each block, and writes them all. Only a trace wants more than 1.
  int survivors = 1;
};

using Levels = std::vector<Level>;

struct LevelShape {
  int threads = 0;
  /// The elements that a block takes on the first level, and on later ones.
  Index first_chunk = 0;
  Index later_chunk = 0;
};

/// One element for each thread, or at block or warp scope a segment for each block.
LevelShape plain_shape(const ReduceProblem& problem, int most_threads = 1024);
/// Chunks so long that two levels are enough.
LevelShape long_shape(const ReduceProblem& problem, const Device& device, int threads, Index tile);

/// `launch` queues one level. A rung that has its own loop over a device's levels gives it as `launch_all`.
/// Its `launch` then only gets levels that write results: a scope's only one, and those of a trace.
Launch reduce_in_levels(const ReduceProblem& problem, Buffers& buffers, LevelShape shape,
                        const std::function<void(const Level&)>& launch,
                        const std::function<void(const Levels&)>& launch_all = {});

}  // namespace gx::primitives
