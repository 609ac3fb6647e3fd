// What the simulator saw: counts and findings, and never a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gx {

/// A line of source. Line 0 is one that is not known.
struct Place {
  std::string file;
  int line = 0;

  auto operator<=>(const Place&) const = default;
};

struct Finding {
  enum class Kind : std::uint8_t {
    race,
    out_of_bounds,
    uninitialised,
    barrier,
    misaligned,
    invalid_launch,
    host_pointer,
    endless,
    use_after_free,
    invalid_call,
    assertion,
    arithmetic,
    crash,
    limit,
    no_time,
    compile,
    unsupported
  };
  enum class Severity : std::uint8_t { error, warning };

  Kind kind = Kind::crash;
  Severity severity = Severity::error;
  Place place;
  /// The other half of a race, or the other barrier.
  std::optional<Place> other;
  /// Empty for a finding in host code.
  std::string kernel;
  /// What happened, to which threads and variable, and what usually mends it.
  std::string message;

  [[nodiscard]] bool is_error() const { return severity == Severity::error; }
  /// "saxpy.cu:11: error: out-of-bounds: Thread…", as a compiler would write it.
  [[nodiscard]] std::string text() const;
};

/// "out-of-bounds"
std::string name_of(Finding::Kind kind);

/// Of the optimised code. docs/simulator.md defines each.
struct Counts {
  std::int64_t global_load_sectors = 0;
  std::int64_t global_store_sectors = 0;
  std::int64_t fewest_global_load_sectors = 0;
  std::int64_t fewest_global_store_sectors = 0;
  std::int64_t shared_load_wavefronts = 0;
  std::int64_t shared_store_wavefronts = 0;
  std::int64_t bank_conflicts = 0;
  std::int64_t warp_instructions = 0;
  std::int64_t idle_lanes = 0;
  std::int64_t barriers = 0;
  std::int64_t atomics = 0;
  std::int64_t contended_atomics = 0;
  std::int64_t flops = 0;

  struct Field {
    const char* name;
    decltype(&Counts::flops) member;
  };
  static const std::array<Field, 13> fields;

  Counts& operator+=(const Counts& other);
  [[nodiscard]] std::int64_t sectors() const { return global_load_sectors + global_store_sectors; }
  [[nodiscard]] std::int64_t fewest_sectors() const {
    return fewest_global_load_sectors + fewest_global_store_sectors;
  }
  [[nodiscard]] std::int64_t wavefronts() const { return shared_load_wavefronts + shared_store_wavefronts; }
  /// From 0 to 1.
  [[nodiscard]] double idle_share() const;
  /// For each byte of the sectors. Nothing if there are none.
  [[nodiscard]] std::optional<double> flops_per_byte() const;
};

struct SimulatedLaunch {
  /// "matmul<float, 16>"
  std::string kernel;
  std::array<unsigned, 3> grid{};
  std::array<unsigned, 3> block{};
  /// Static and dynamic, for each block.
  std::int64_t shared_bytes = 0;
  /// False if an error ended it, so that it has no counts.
  bool finished = true;
  Counts total;
  std::map<Place, Counts> lines;
};

struct Simulation {
  std::vector<SimulatedLaunch> launches;
  std::vector<Finding> findings;
  /// The text of the files that the places name.
  std::map<std::string, std::string> sources;

  /// Null if there is none.
  [[nodiscard]] const Finding* first_error() const;
};

/// Whoever waits for a simulation.
struct Onlooker {
  std::stop_token stop;
  /// Hears how far a long launch has come, and what size would be quick.
  std::function<void(const std::string&)> progress;
};

}  // namespace gx
