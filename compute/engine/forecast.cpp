#include "compute/engine/forecast.h"

#include <fmt/format.h>

#include <ranges>

#include "compute/core/errors.h"
#include "compute/io/settings.h"

namespace gx {
namespace {

struct Smaller {
  /// The settings that differ.
  Settings sizes;
  Setup setup;
};

bool is_size(const Parameters::Entry& entry) {
  const auto* value = std::get_if<Index>(&entry.value);
  return entry.given && value != nullptr && *value > 1 && entry.spec->range.max >= 4096 &&
         entry.spec->name != "seed";
}

bool follows_another(const Parameters::Entry& entry, const Parameters& parameters) {
  return std::ranges::any_of(parameters.entries(), [&](const Parameters::Entry& other) {
    return is_size(other) && std::ranges::count(other.spec->replaces, entry.spec->name) > 0;
  });
}

/// Each has half the sizes of the one before. Given data sets its own size, and so has none.
std::vector<Smaller> halvings(const Setup& setup) {
  Settings settings;
  std::map<std::string, Index> sizes;
  for (const Parameters::Entry& entry : setup.parameters.entries()) {
    if (!entry.given || entry.value.index() == 0 || follows_another(entry, setup.parameters)) continue;
    if (entry.spec->is_data()) return {};
    settings[entry.spec->name] = to_text(entry.value);
    if (is_size(entry)) sizes[entry.spec->name] = std::get<Index>(entry.value);
  }
  std::vector<Smaller> all;
  while (std::ranges::any_of(sizes, [](const auto& size) { return size.second > 1; })) {
    Settings changed;
    for (auto& [name, size] : sizes) {
      size = std::max<Index>(1, size / 2);
      settings[name] = changed[name] = integer_text(*setup.parameters.entry(name).spec, size);
    }
    try {
      all.push_back({changed, make_setup(*setup.experiment, settings)});
    } catch (const InputError&) {
      break;
    }
  }
  return all;
}

std::string rough_duration(double milliseconds) {
  const double minutes = milliseconds / 60'000;
  if (minutes < 1.5) return "a minute";
  return minutes < 120 ? fmt::format("{:.0f} minutes", minutes) : fmt::format("{:.0f} hours", minutes / 60);
}

}  // namespace

double work_of(const Setup& setup) {
  const Cost cost = setup.problem->cost();
  return std::max({cost.bytes, cost.flops, cost.items, 1.0});
}

std::string what_would_fit(const Setup& setup, Device& device) {
  for (const Smaller& smaller : halvings(setup)) {
    try {
      require_capacity(*smaller.setup.problem, device.info(), device.free_bytes());
      return to_text(smaller.sizes) + " would fit";
    } catch (const TooLarge&) {
      continue;
    }
  }
  return {};
}

void require_short(const Setup& setup, Device& device, const Kernel& kernel, const RunOptions& options) {
  constexpr double always_short = 0x1p25;
  constexpr double telling_ms = 50;
  if (!options.patience_ms || work_of(setup) < always_short) return;
  const double launches = options.measure ? 6 : 2;
  const std::vector<Smaller> sizes = halvings(setup);
  Runner trials;
  double expected_ms = 0;
  for (const Smaller& smaller : sizes | std::views::reverse) {
    if (work_of(smaller.setup) < always_short / 64 ||
        !kernel.info.refusal(*smaller.setup.problem, device.info()).empty())
      continue;
    const double trial_ms =
        trials.run(smaller.setup, device, kernel, {.stop = options.stop}).record.timing.kernel.median_ms;
    expected_ms = launches * trial_ms * work_of(setup) / work_of(smaller.setup);
    // Overhead makes a small trial say too much, and the cache too little.
    if (trial_ms > telling_ms || expected_ms < *options.patience_ms / 8) break;
  }
  if (expected_ms > *options.patience_ms)
    throw TooLong(fmt::format("{} would take about {} on {}", kernel.info.name, rough_duration(expected_ms),
                              device.info().id));
}

}  // namespace gx
