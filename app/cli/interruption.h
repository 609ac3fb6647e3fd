#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace gx::app {

/// While it lives, Ctrl-C or SIGTERM asks for a stop instead of ending the program. A second one ends it.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace gx::app
