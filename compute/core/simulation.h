// What the simulator saw: counts and findings, and never a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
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

struct Replay;

/// The block whose every step is recorded. Both count from 0, a grid's blocks with x running fastest.
struct Focus {
  std::int64_t launch = 0;
  std::int64_t block = 0;

  bool operator==(const Focus&) const = default;
};

enum class MemoryUse : std::uint8_t { load, store, atomic };

/// A thread that a finding names.
struct Culprit {
  Focus focus;
  /// Within its block, with x running fastest.
  int thread = 0;
};

/// Two accesses to one cell that nothing puts in order. The finding's own culprit made the later one.
struct Race {
  /// "`tile[3][0]`"
  std::string cell;
  std::uint64_t address = 0;
  MemoryUse later_use = MemoryUse::load;
  MemoryUse earlier_use = MemoryUse::store;
  Culprit earlier;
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
  std::optional<Culprit> culprit;
  std::optional<Race> race;

  [[nodiscard]] bool is_error() const { return severity == Severity::error; }
  /// "saxpy.cu:11: error: out-of-bounds: Thread…", as a compiler would write it.
  [[nodiscard]] std::string text() const;
};

/// "out-of-bounds"
std::string name_of(Finding::Kind kind);

/// Of the optimised code. docs/simulator.md defines each.
struct Counts {
  std::int64_t global_load_requests = 0;
  std::int64_t global_store_requests = 0;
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
  static const std::array<Field, 15> fields;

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
  /// Null unless a block was in focus.
  std::shared_ptr<const Replay> replay;

  /// Null if there is none.
  [[nodiscard]] const Finding* first_error() const;
  /// That of the first error, if there is a replay and it is of another block.
  [[nodiscard]] std::optional<Focus> better_focus() const;
};

/// Whoever waits for a simulation.
struct Onlooker {
  std::stop_token stop;
  /// Hears how far a long launch has come, and what size would be quick.
  std::function<void(const std::string&)> progress;
  /// Asks for a Replay.
  std::optional<Focus> focus;
};

}  // namespace gx
