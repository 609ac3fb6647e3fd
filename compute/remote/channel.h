// Whole messages over a stream of bytes, compressed and with a checksum. Both ends of a link have one.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace gx::remote {

/// How long the other end may be silent before the link counts as lost. An idle one sends empty messages.
double silence_limit_s();
constexpr const char* silence_variable = "GPU_EXPLORER_SILENCE_S";

class Channel {
 public:
  /// The descriptors stay the caller's. It must shut them down before this ends, if a write may be stuck.
  Channel(int input, int output);

  /// From any thread. It returns at once, and a failure shows in `receive`.
  void send(std::string message);
  /// From one thread. Nothing once the other end has closed. Throws after a silence, or for damaged bytes.
  std::optional<std::string> receive();

 private:
  void keep_writing(const std::stop_token& stop);
  [[nodiscard]] std::optional<std::string> read_exactly(std::uint64_t count) const;

  int input_;
  int output_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::string> outbox_;
  std::jthread writer_;
};

}  // namespace gx::remote
