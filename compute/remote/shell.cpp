#include "compute/remote/shell.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/remote/channel.h"
#include "compute/remote/messages.h"

namespace gx::remote {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longest_banner = 1 << 20;

// Ctrl-C at a terminal reaches ssh as well, but is for us to act on.
std::string command_for(const Connect& request) {
  const std::string asking =
      request.asker.empty()
          ? ""
          : "SSH_ASKPASS_REQUIRE=force GPU_EXPLORER_ASKS=1 SSH_ASKPASS=" + shell_word(request.asker);
  return fmt::format("trap '' INT; exec env {} {} sh", asking, request.prefix);
}

bool ends_soon(pid_t process) {
  for (const Stopwatch age; age.elapsed_ms() < 2000; std::this_thread::sleep_for(2ms)) {
    if (waitpid(process, nullptr, WNOHANG) != 0) return true;
  }
  return false;
}

}  // namespace

Shell::Shell(const Connect& request) : prefix_(request.prefix) {
  std::array<int, 2> pair{-1, -1};
  std::array<int, 2> pipe{-1, -1};
  const bool has_both = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair.data()) == 0 &&
                        pipe2(pipe.data(), O_CLOEXEC) == 0;
  int error = has_both ? 0 : errno;
  std::array<Descriptor, 2> far_ends;
  socket_.reset(pair[0]);
  errors_.reset(pipe[0]);
  far_ends[0].reset(pair[1]);
  far_ends[1].reset(pipe[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, i < 2 ? pair[1] : pipe[1], i);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  std::array<std::string, 3> words{"sh", "-c", command_for(request)};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  if (has_both) error = posix_spawn(&process_, "/bin/sh", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw LinkLost(failure("could not start: " + std::generic_category().message(error)));
  listener_ = std::jthread([this](const std::stop_token& stop) { keep_hearing_errors(stop); });
}

// The end of its input ends a shell or an agent, and so the prefix, which can then give up its job in good
// order.
Shell::~Shell() {
  shutdown(socket_.number, SHUT_RDWR);
  if (is_logged_in_ && ends_soon(process_)) return;
  kill(process_, SIGTERM);
  if (ends_soon(process_)) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the descriptor stands for
void Shell::hang_up() { shutdown(socket_.number, SHUT_RDWR); }

void Shell::keep_hearing_errors(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    pollfd wait{errors_.number, POLLIN};
    if (poll(&wait, 1, 50) <= 0) continue;
    std::string text(4096, '\0');
    const ssize_t got = read(errors_.number, text.data(), text.size());
    if (got <= 0) return;
    text.resize(got);
    note(text);
    const std::scoped_lock lock(mutex_);
    last_errors_ += text;
    last_errors_.erase(0, last_errors_.size() - std::min<std::size_t>(last_errors_.size(), 400));
  }
}

void Shell::note(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (news_.size() < longest_banner) news_ += text;
}

std::string Shell::take_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, {});
}

std::string Shell::failure(const std::string& what) {
  std::this_thread::sleep_for(100ms);  // its last words may come just after its output has closed
  const std::scoped_lock lock(mutex_);
  const std::string said = replaced(std::string(trimmed(last_errors_)), "\r", "");
  return fmt::format("the link through \"{}\" {}{}{}", prefix_, what,
                     said.empty() ? "" : ". It said: ", said);
}

void Shell::await(short events, const std::stop_token& stop) {
  pollfd wait{socket_.number, events};
  for (const Stopwatch age; throw_if_stopped(stop), poll(&wait, 1, 20) <= 0;) {
    // Unpacking the agent, or loading it from a cluster's shared disk, may take a good while.
    if (is_logged_in_ && age.elapsed_ms() > 4000 * silence_limit_s())
      throw LinkLost(failure("has gone silent"));
  }
}

void Shell::write(std::string_view bytes, const std::stop_token& stop) {
  while (!bytes.empty()) {
    await(POLLOUT, stop);
    const ssize_t sent = send(socket_.number, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR)
      throw LinkLost(failure("ended before an agent had started"));
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

// A byte at a time, since what follows the line may be the agent's.
std::string Shell::ask(const std::string& commands, const std::stop_token& stop) {
  if (!commands.empty()) write(commands + "\n", stop);
  std::string line;
  for (std::size_t count = 0; count < longest_banner; ++count) {
    await(POLLIN, stop);
    char letter = 0;
    if (read(socket_.number, &letter, 1) != 1) throw LinkLost(failure("ended before an agent had started"));
    line += letter;
    if (letter != '\n') continue;
    const std::size_t mark = line.find(line_mark);
    note(line.substr(0, mark));
    if (mark != std::string::npos && line.ends_with("\r\n"))
      throw LinkLost(failure("goes through a terminal, which garbles messages; leave out -t or --pty"));
    if (mark != std::string::npos) return std::string(trimmed(line.substr(mark + line_mark.size())));
    line.clear();
  }
  throw LinkLost(failure("prints on and on, and starts no shell"));
}

// The mark is split, so that an echo of this line does not hold it.
void Shell::log_in(const std::stop_token& stop) {
  ask(fmt::format(R"(tell() {{ printf '{}''{}%s\n' "$*"; }}; tell)", line_mark.substr(0, 3),
                  line_mark.substr(3)),
      stop);
  is_logged_in_ = true;
  const std::scoped_lock lock(mutex_);
  last_errors_.clear();  // a banner explains no later failure
}

}  // namespace gx::remote
