// What the runtime needs of the process that it is in: a user's program, or our own with its rungs.
#pragma once

#include <filesystem>

#include "compute/simulator/launch/pace.h"

namespace gx::sim {

class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual void report(const Finding& finding) = 0;
  virtual void report(const SimulatedLaunch& launch) = 0;
  virtual void progress(const std::string& text) = 0;
  /// The launch can never end, or needs what the simulator lacks, and a finding has said so. It does not
  /// return.
  virtual void give_up() = 0;
  /// Comes often during a launch, which it may end by throwing.
  virtual void pulse() {}
  /// The user's line that made the present call.
  virtual Place caller() { return {}; }
  /// The bytes from a pointer to the end of its block of the host's heap, if it is in one.
  virtual std::optional<std::size_t> room_behind(const void* /*pointer*/) { return std::nullopt; }

  /// Holds NAME.checked.ptx and NAME.counted.ptx for each module.
  std::filesystem::path folder;
  /// The user's files, by the names that the PTX gives them.
  std::map<std::string, std::string> sources;
  std::optional<TimeLimit> time_limit;
  /// It is an error to bring any to the host, as in an exercise.
  bool keeps_data_on_device = false;
};

/// Whoever links the runtime defines it.
Host& host();

}  // namespace gx::sim
