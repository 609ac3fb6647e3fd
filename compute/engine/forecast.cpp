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
    if (std::holds_alternative<Data>(entry.value)) return {};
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
  if (minutes < 0.75) return fmt::format("{:.0f} s", milliseconds / 1000);
  if (minutes < 1.5) return "a minute";
  return minutes < 120 ? fmt::format("{:.0f} minutes", minutes) : fmt::format("{:.0f} hours", minutes / 60);
}

/// What a trial of a smaller size took, which the simulator has only as the wait for it.
double trial_ms(Runner& trials, const Setup& setup, Device& device, const Kernel& kernel,
                const std::stop_token& stop) {
  const Stopwatch wait;
  const Result result = trials.run(setup, device, kernel, {.stop = stop});
  return result.simulation ? wait.elapsed_ms() : result.record.timing.kernel.median_ms;
}

/// "; n=2^16 would be quick", or nothing.
std::string quick_size(const std::vector<Smaller>& sizes, double ms_per_work) {
  constexpr double quick_ms = 1500;
  const auto quick = std::ranges::find_if(
      sizes, [&](const Smaller& smaller) { return work_of(smaller.setup) * ms_per_work < quick_ms; });
  return quick == sizes.end() ? "" : "; " + to_text(quick->sizes) + " would be quick";
}

}  // namespace

double work_of(const Setup& setup) {
  const Cost cost = setup.problem->cost();
  return std::max({cost.bytes, cost.flops, cost.items, 1.0});
}

std::vector<Setup> smaller_setups(const Setup& setup) {
  std::vector<Setup> setups;
  for (Smaller& smaller : halvings(setup)) setups.push_back(std::move(smaller.setup));
  return setups;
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
  const bool simulated = device.info().is_simulated();
  const double always_short = simulated ? 0x1p17 : 0x1p25;
  const double telling_ms = simulated ? 250 : 50;
  if (!options.patience_ms || work_of(setup) < always_short) return;
  // A larger size teaches no more on the simulator, so a shorter wait is worth a question.
  const double patience_ms = *options.patience_ms / (simulated ? 6 : 1);
  const double launches = simulated ? 1 : options.measure ? 6 : 2;
  const std::vector<Smaller> sizes = halvings(setup);
  Runner trials;
  double expected_ms = 0;
  for (const Smaller& smaller : sizes | std::views::reverse) {
    if (work_of(smaller.setup) < always_short / 64 ||
        !kernel.info.refusal(*smaller.setup.problem, device.info()).empty())
      continue;
    const auto trial = [&] { return trial_ms(trials, smaller.setup, device, kernel, options.stop); };
    if (simulated && expected_ms == 0) trial();  // the first also reads the kernel's code
    const double taken_ms = trial();
    expected_ms = launches * taken_ms * work_of(setup) / work_of(smaller.setup);
    // Overhead makes a small trial say too much, and the cache too little.
    if (taken_ms > telling_ms || expected_ms < patience_ms / 8) break;
  }
  if (expected_ms <= patience_ms) return;
  const std::string wait = rough_duration(expected_ms);
  if (!simulated)
    throw TooLong(fmt::format("{} would take about {} on {}", kernel.info.name, wait, device.info().id));
  throw TooLong(fmt::format("simulating {} would take about {}{}", kernel.info.name, wait,
                            quick_size(sizes, expected_ms / work_of(setup))));
}

}  // namespace gx
