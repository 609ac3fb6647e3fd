#include "compute/core/kernel_totals.h"

#include <fmt/format.h>

#include <algorithm>

#include "compute/core/text.h"

namespace gx {

std::string sizes_text(const std::array<unsigned, 3>& sizes) {
  const int used = sizes[2] != 1 ? 3 : sizes[1] != 1 ? 2 : 1;
  return fmt::format("{}", fmt::join(sizes.begin(), sizes.begin() + used, " × "));
}

std::string KernelTotals::title() const {
  const SimulatedLaunch& first = *launches.front();
  const auto of = [](const std::array<unsigned, 3>& sizes, const char* noun) {
    return fmt::format("{} {}{}", sizes_text(sizes), noun, sizes_text(sizes) == "1" ? "" : "s");
  };
  const bool are_alike = std::ranges::all_of(
      launches, [&](const auto* each) { return each->grid == first.grid && each->block == first.block; });
  std::string text = kernel + ": ";
  if (launches.size() > 1)
    text += fmt::format("{} launches of ", format_count(static_cast<double>(launches.size())));
  text += are_alike ? of(first.grid, "block") + " of " + of(first.block, "thread") : "several sizes";
  if (std::ranges::all_of(launches, &SimulatedLaunch::finished)) return text;
  return text + (launches.size() > 1 ? "; one did not finish, and has no counts"
                                     : "; it did not finish, and has no counts");
}

std::vector<KernelTotals> totals_by_kernel(const Simulation& simulation) {
  std::vector<KernelTotals> all;
  for (const SimulatedLaunch& launch : simulation.launches) {
    const auto found = std::ranges::find(all, launch.kernel, &KernelTotals::kernel);
    KernelTotals& totals = found == all.end() ? all.emplace_back(KernelTotals{launch.kernel}) : *found;
    totals.launches.push_back(&launch);
    totals.total += launch.total;
    for (const auto& [place, counts] : launch.lines) totals.lines[place] += counts;
  }
  return all;
}

Counts total_of(const Simulation& simulation) {
  Counts total;
  for (const SimulatedLaunch& launch : simulation.launches) total += launch.total;
  return total;
}

}  // namespace gx
