#include "app/cli/interruption.h"

#include <atomic>

namespace gx::app {
namespace {

std::atomic<bool> signalled;  // NOLINT(*-avoid-non-const-global-variables): a handler can reach nothing else

void note_signal(int signal) {
  signalled = true;
  if (signal == SIGHUP || signal == SIGPIPE) return;  // these come several times unasked
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
}

}  // namespace

// A handler may do little more than set a flag, so a thread passes it on.
Interruption::Interruption() {
  signalled = false;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
    earlier_handlers_[signal] = std::signal(signal, note_signal);
  if (earlier_handlers_[SIGHUP] == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
  watcher_ = std::jthread([this](const std::stop_token& ending) {
    while (!ending.stop_requested() && !signalled) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    if (signalled) source_.request_stop();
  });
}

Interruption::~Interruption() {
  for (const auto& [signal, handler] : earlier_handlers_) std::signal(signal, handler);
}

}  // namespace gx::app
