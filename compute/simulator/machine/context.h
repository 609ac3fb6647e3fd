// What the warps of a launch, and those of a block, have in common.
#pragma once

#include "compute/simulator/code/code.h"
#include "compute/simulator/machine/loop_watch.h"
#include "compute/simulator/machine/observer.h"
#include "compute/simulator/machine/shape.h"
#include "compute/simulator/memory/journal.h"

namespace gx::sim {

enum class Ending : std::uint8_t { finished, illegal_address, misaligned, assertion, trap, timeout };

/// Thrown once the observer has been told why.
struct EarlyEnd {
  Ending ending;
};

/// The bytes of each of a kernel's parameters.
using Arguments = std::vector<std::vector<std::byte>>;

struct LaunchContext {
  const Code& code;
  const Function& kernel;
  const Shape& shape;
  const Arguments& arguments;
  Observer& observer;
  Journal journal;
  /// Unless 0, every byte of shared and local memory starts as this.
  std::uint8_t junk = 0;
  bool tells_assignments = false;

  LoopWatch loop_watch;
  std::uint64_t instructions = 0;
  /// The instructions that gave shared or global memory a new value.
  std::uint64_t changes = 0;
  std::string printed;
  /// By malloc and free in the kernel, which only marks a region.
  std::vector<Region*> allocated;
  std::vector<Region*> freed;
};

struct BlockContext {
  /// Among the blocks that run side by side. A later block takes it over.
  std::size_t slot = 0;
  std::uint64_t index = 0;
  /// By Object.
  std::map<std::uint32_t, Region> shared;
};

}  // namespace gx::sim
