#include "compute/engine/winners.h"

#include <fmt/format.h>

#include <bit>
#include <fstream>
#include <ranges>

#include "compute/core/cache_folder.h"
#include "compute/engine/forecast.h"

namespace gx {
namespace {

/// Four to each doubling, so sizes that share one are within 19% of each other.
long band_of(double size) { return std::lround(4 * std::log2(size)); }

/// What of a value can change the order of the rungs.
std::string class_of(const Value& value) {
  if (const auto* real = std::get_if<double>(&value)) return *real == 0 ? "zero" : "real";
  if (std::holds_alternative<Data>(value)) return "data";
  const auto* size = std::get_if<Index>(&value);
  if (size == nullptr || *size <= 32) return to_text(value);
  // Whole tiles and wide loads need sizes that a power of two divides.
  const int alignment = std::min(7, std::countr_zero(static_cast<std::uint64_t>(*size)));
  return fmt::format("{}/{}", band_of(static_cast<double>(*size)), alignment);
}

}  // namespace

Winners::Winners(Executor& executor, const Setup& setup, const Target& top) {
  const DeviceInfo& device = top.device->info();
  const KernelChoice tuned = KernelChoice::Role::tuned;
  if (!device.is_gpu || device.is_simulated() || !tuned.admits(top.kernel->info)) return;
  key_ = fmt::format("{} {} {} {} {}", device.title(), device.driver, device.compute_units,
                     setup.experiment->name, band_of(work_of(setup)));
  for (const Parameters::Entry& entry : setup.parameters.entries()) {
    if (entry.spec->name != "seed") key_ += " " + class_of(entry.value);
  }
  const std::vector<KernelInfo> ladder = executor.machine().ladder(setup.experiment->name, *top.device);
  for (const KernelInfo& rung : ladder | std::views::reverse) {
    // Speed that is bought with accuracy does not count.
    if (!tuned.admits(rung) || !rung.refusal(*setup.problem, device).empty() ||
        rung.approximation > top.kernel->info.approximation)
      continue;
    rungs_.push_back(executor.target(setup, device.id, rung.name));
    key_ += fmt::format(" {} {}", rung.name, rung.source_hash);
  }
}

std::filesystem::path Winners::file_for(Cache cache) const {
  return cache_folder() / "tuned" / fmt::format("{:016x}-{}", std::hash<std::string>()(key_), name_of(cache));
}

std::optional<Target> Winners::recall(Cache cache) const {
  if (rungs_.empty()) return std::nullopt;
  std::array<char, 128> name{};
  // A name that has lost its end of line may have lost more.
  if (!std::ifstream(file_for(cache)).getline(name.data(), name.size()).good()) return std::nullopt;
  const auto winner =
      std::ranges::find(rungs_, name.data(), [](const Target& rung) { return rung.kernel->info.name; });
  return winner == rungs_.end() ? std::nullopt : std::optional(*winner);
}

void Winners::remember(Cache cache, const Target& winner) const {
  std::error_code ignored;
  std::filesystem::create_directories(file_for(cache).parent_path(), ignored);
  std::ofstream(file_for(cache)) << winner.kernel->info.name << '\n';
}

}  // namespace gx
