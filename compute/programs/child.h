// Starts the runner, and watches it until it ends.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>

#include "compute/core/timing.h"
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

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset(int next = -1);
  int number = -1;
};

/// It is killed with this object. Each of the waits ends once it passes a limit, and throws Stopped.
class Child {
 public:
  /// Throws DeviceError.
  Child(Orders orders, bool reads_input, ChildListener hear, std::stop_token stop);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  ChildEnd wait();
  /// Over the link. Each returns how the child ended, if it did so first.
  std::optional<ChildEnd> send(std::span<const std::byte> bytes);
  std::optional<ChildEnd> receive(std::span<std::byte> bytes);
  /// Its time limit, and that on its output, count from now.
  void restart_limits();

 private:
  /// Hears what it has written, until the link is ready for `events` or a moment has passed.
  std::optional<ChildEnd> attend(short events);
  bool hear_pipes(short events, int patience_ms);

  Orders orders_;
  ChildListener hear_;
  std::stop_token stop_;
  /// Its output, its errors, its reports and the link.
  std::array<Descriptor, 4> ends_;
  std::array<std::size_t, 3> heard_{};
  Stopwatch age_;
  pid_t id_ = 0;
};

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
