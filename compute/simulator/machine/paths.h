// Where a warp's lanes are. Lanes at one place make a path, and run in lock step.
#pragma once

#include <vector>

#include "compute/simulator/code/lanes.h"

namespace gx::sim {

struct Position {
  std::uint32_t pc = 0;
  /// Where the function's registers and its frame start.
  std::uint32_t registers = 0;
  std::uint32_t frame = 0;

  bool operator==(const Position&) const = default;
};

struct Path {
  enum class State : std::uint8_t { ready, polling, at_collective, at_barrier };

  Mask lanes = 0;
  Position at;
  /// Each is at its call, the kernel first.
  std::vector<Position> callers;
  State state = State::ready;

  [[nodiscard]] bool is_with(const Path& other) const { return at == other.at && callers == other.callers; }
};

/// Drops empty paths and joins those that have met. Returns the ready one that is earliest in the program, so
/// that it can catch up with the rest, or null.
Path* next_path(std::vector<Path>& paths);

/// The instruction of its function at which `path` meets or overtakes another.
std::uint32_t meeting_point(const std::vector<Path>& paths, const Path& path);

}  // namespace gx::sim
