// Starts the runner, and watches it until it ends.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "compute/programs/orders.h"

namespace gx {

constexpr std::size_t most_child_output = std::size_t{8} << 20;

struct ChildEnd {
  enum class Cause : std::uint8_t { exit, signal, time, output, files };

  Cause cause = Cause::exit;
  /// The exit code, or the signal.
  int number = 0;

  [[nodiscard]] bool succeeded() const { return cause == Cause::exit && number == 0; }
};

/// Gets what the child writes to a descriptor: 1, 2 or report_descriptor.
using ChildListener = std::function<void(int descriptor, std::string_view text)>;

/// The child is killed if it passes a limit. Throws Stopped, or DeviceError if it cannot be started.
ChildEnd run_child(const Orders& orders, bool reads_input, const ChildListener& hear,
                   const std::stop_token& stop);

/// A new folder that only this user can enter, removed with this object.
class ScratchFolder {
 public:
  /// Throws DeviceError.
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace gx
