// What the runner, a child process, is told. It confines itself, and then runs a tool or a user's program.
#pragma once

#include <nlohmann/json.hpp>

namespace gx {

/// The runner sends a line of JSON here for each launch, finding, word of progress or signal.
constexpr int report_descriptor = 3;
/// With which it ends after a report that says why.
constexpr int runner_gave_up = 125;
/// Reported in the manner of a signal.
constexpr int out_of_memory_signal = 0;

constexpr std::int64_t most_child_memory = std::int64_t{4} << 30;
constexpr std::int64_t largest_child_file = std::int64_t{128} << 20;

struct Orders {
  /// It may write only here, and starts here.
  std::string folder;
  /// A tool may also read the system's libraries and headers.
  std::vector<std::string> readable;
  bool confined = true;
  double time_limit_s = 60;
  /// A tool's path, or a program's name, and then the arguments.
  std::vector<std::string> command;
  /// Set for a program: where it was built, and the files that it was built from.
  std::string built_in;
  std::vector<std::string> sources;
  /// It answers the commands of link.h, in place of running main().
  bool serves = false;
  /// As for a Call.
  bool keeps_data_on_device = false;
  /// A tool that is a vendor's, or loads one's driver. It may use the GPUs and start programs, which are
  /// confined as it is.
  bool is_a_vendors = false;
  /// The launch and the block to record, or nothing.
  std::vector<std::int64_t> focus;

  [[nodiscard]] bool is_for_a_tool() const { return built_in.empty(); }

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Orders, folder, readable, confined, time_limit_s, command, built_in, sources,
                                 serves, keeps_data_on_device, is_a_vendors, focus)
};

}  // namespace gx
