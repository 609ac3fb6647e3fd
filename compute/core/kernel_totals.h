#pragma once

#include "compute/core/simulation.h"

namespace gx {

/// The launches of one kernel, added up.
struct KernelTotals {
  std::string kernel;
  std::vector<const SimulatedLaunch*> launches;
  Counts total;
  std::map<Place, Counts> lines;

  /// "add: 3 launches of 4 blocks of 16 × 16 threads"
  [[nodiscard]] std::string title() const;
};

/// In the order of their first launches. They point into the simulation.
std::vector<KernelTotals> totals_by_kernel(const Simulation& simulation);

/// "16 × 16", without the last sizes where they are 1.
std::string sizes_text(const std::array<unsigned, 3>& sizes);

/// Over all of its launches.
Counts total_of(const Simulation& simulation);

}  // namespace gx
