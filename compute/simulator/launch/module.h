// One source file's kernels, compiled twice: the optimiser erases bugs, and unoptimised code has other
// counts.
#pragma once

#include "compute/simulator/machine/grid.h"
#include "compute/simulator/memory/usage.h"

namespace gx::sim {

class Recorder;

struct Progress {
  /// Of both runs together, from 0 to 1.
  double share = 0;
  std::uint64_t blocks_done = 0;
};

struct LaunchResult {
  struct Written {
    Region* region = nullptr;
    std::int64_t begin = 0;
    std::int64_t end = 0;
  };

  SimulatedLaunch launch;
  std::vector<Finding> findings;
  Ending ending = Ending::finished;
  std::string printed;
  std::vector<Written> written;
};

class Module {
 public:
  /// To end the launch it gives the reason, or throws.
  using Watcher = std::function<std::optional<Fault>(const Progress&)>;

  Module(DeviceMemory& memory, const std::map<std::string, std::string>& sources, std::string unoptimised,
         std::string optimised)
      : linkage(memory, sources),
        checked(std::move(unoptimised), linkage),
        counted(std::move(optimised), linkage) {}

  /// Runs it unoptimised for its findings, undoes that, and runs it optimised for its counts and its results.
  /// `usage` and `recorder` may be null. Throws Refusal.
  LaunchResult launch(const std::string& symbol, const Shape& shape, const Arguments& arguments,
                      const Watcher& watcher, Usage* usage, Recorder* recorder);

  Linkage linkage;
  Code checked;
  Code counted;
};

}  // namespace gx::sim
