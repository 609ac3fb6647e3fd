// The program that --remote starts on another machine. It needs no Qt.
#include <fmt/format.h>
#include <unistd.h>

#include "compute/backends/backends.h"
#include "compute/remote/agent.h"
#include "compute/remote/messages.h"

// NOLINTNEXTLINE(bugprone-exception-escape): the other end reports whatever it prints as it ends
int main(int count, char** words) {
  if (count == 1 && isatty(STDIN_FILENO) == 0) gx::remote::serve_link(gx::standard_backends());
  const bool wants_version = count == 2 && std::string_view(words[1]) == "--version";
  fmt::print("{}\n", gx::remote::agent_version());
  if (wants_version) return 0;
  fmt::print("It serves this machine's devices to `gpu-explorer --remote \"ssh HOST\"`, which starts it.\n");
  return count == 2 && std::string_view(words[1]) == "--help" ? 0 : 2;
}
