#pragma once

#include <csignal>
#include <map>
#include <stop_token>
#include <thread>

namespace gx::app {

/// While it lives, Ctrl-C, SIGTERM, a hang-up or a closed pipe asks for a stop instead of ending the program.
/// A second Ctrl-C or SIGTERM ends it.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::map<int, void (*)(int)> earlier_handlers_;
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace gx::app
