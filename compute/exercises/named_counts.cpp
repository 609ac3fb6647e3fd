#include "compute/exercises/named_counts.h"

#include <cmath>

#include "compute/core/errors.h"
#include "compute/core/kernel_totals.h"
#include "compute/core/occupancy.h"
#include "compute/core/text.h"

namespace gx {
namespace {

Index volume(const std::array<unsigned, 3>& sizes) { return Index{sizes[0]} * sizes[1] * sizes[2]; }
Index threads_of(const SimulatedLaunch& launch) { return volume(launch.grid) * volume(launch.block); }

SimulatedLaunch largest_launch(const Simulation& simulation) {
  return simulation.launches.empty() ? SimulatedLaunch()
                                     : std::ranges::max(simulation.launches, {}, threads_of);
}

}  // namespace

Count count_named(const std::string& name) {
  static const std::map<std::string, Count> all{
      {"atomics", [](const Simulation& seen) { return total_of(seen).atomics; }},
      {"bank_conflicts", [](const Simulation& seen) { return total_of(seen).bank_conflicts; }},
      {"barriers", [](const Simulation& seen) { return total_of(seen).barriers; }},
      {"blocks", [](const Simulation& seen) { return volume(largest_launch(seen).grid); }},
      {"idle_percent",
       [](const Simulation& seen) -> Index { return std::lround(100 * total_of(seen).idle_share()); }},
      {"instructions", [](const Simulation& seen) { return total_of(seen).warp_instructions; }},
      {"launches", [](const Simulation& seen) { return std::ssize(seen.launches); }},
      {"occupancy_percent", [](const Simulation& seen) { return Occupancy(largest_launch(seen)).percent(); }},
      {"requests",
       [](const Simulation& seen) {
         return total_of(seen).global_load_requests + total_of(seen).global_store_requests;
       }},
      {"sectors", [](const Simulation& seen) { return total_of(seen).sectors(); }},
      {"threads", [](const Simulation& seen) { return threads_of(largest_launch(seen)); }},
      {"warps",
       [](const Simulation& seen) {
         const SimulatedLaunch launch = largest_launch(seen);
         return volume(launch.grid) * Occupancy(launch).block_warps;
       }},
      {"wavefronts", [](const Simulation& seen) { return total_of(seen).wavefronts(); }}};
  if (all.contains(name)) return all.at(name);
  std::vector<std::string> names;
  for (const auto& count : all) names.push_back(count.first);
  throw InputError(unknown_name("count", name, names));
}

}  // namespace gx
