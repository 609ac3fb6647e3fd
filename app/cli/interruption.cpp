#include "app/cli/interruption.h"

#include <atomic>

namespace gx::app {
namespace {

std::atomic<bool> signalled;  // NOLINT(*-avoid-non-const-global-variables): a handler can reach nothing else

void handle_with(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

}  // namespace

// A handler may do little more than set a flag, so a thread passes it on.
Interruption::Interruption() {
  signalled = false;
  handle_with([](int) {
    signalled = true;
    handle_with(SIG_DFL);
  });
  watcher_ = std::jthread([this](const std::stop_token& ending) {
    while (!ending.stop_requested() && !signalled) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    if (signalled) source_.request_stop();
  });
}

Interruption::~Interruption() { handle_with(SIG_DFL); }

}  // namespace gx::app
