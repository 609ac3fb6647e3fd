#include "compute/programs/child.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compute/core/errors.h"
#include "compute/core/installation.h"

namespace gx {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// After its time limit, a program has this long to say where it was.
constexpr double grace_s = 3;
constexpr std::size_t most_reported = std::size_t{256} << 20;

[[noreturn]] void fail(const std::string& what, int error) {
  throw DeviceError(
      fmt::format("the simulator could not {}: {}", what, std::generic_category().message(error)));
}

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset(int next = -1) {
    if (number >= 0) close(number);
    number = next;
  }
  int number = -1;
};

class Child {
 public:
  Child(const Orders& orders, bool reads_input) {
    std::array<Descriptor, 3> far_ends;
    for (std::size_t i = 0; i < pipes.size(); ++i) {
      std::array<int, 2> ends{};
      if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("make a pipe", errno);
      pipes.at(i).reset(ends[0]);
      far_ends.at(i).reset(ends[1]);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!reads_input) posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, far_ends.at(i).number, i + 1);
    posix_spawn_file_actions_addclosefrom_np(&actions, report_descriptor + 1);

    std::string runner = simulator_folder() / "runner";
    std::string text = nlohmann::json(orders).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    const char* search_path = std::getenv("LD_LIBRARY_PATH");
    std::string libraries = fmt::format("LD_LIBRARY_PATH={}", search_path == nullptr ? "" : search_path);
    const std::array<char*, 3> arguments{runner.data(), text.data(), nullptr};
    const std::array<char*, 2> environment{search_path == nullptr ? nullptr : libraries.data(), nullptr};
    const int error =
        posix_spawn(&id_, runner.c_str(), &actions, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("start " + runner, error);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ != 0) kill(id_, SIGKILL), waitpid(id_, nullptr, 0);
  }

  /// Nothing while it still runs.
  std::optional<ChildEnd> end() {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) == 0) return std::nullopt;
    id_ = 0;
    return WIFEXITED(status) ? ChildEnd{ChildEnd::Cause::exit, WEXITSTATUS(status)}
                             : ChildEnd{ChildEnd::Cause::signal, WTERMSIG(status)};
  }

  std::array<Descriptor, 3> pipes;

 private:
  pid_t id_ = 0;
};

/// The child can make no folder, and the system limits each file.
bool is_overfull(const fs::path& folder) {
  std::error_code error;
  std::int64_t bytes = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::uintmax_t size = entry.file_size(error);
    bytes +=
        (1 << 16) + static_cast<std::int64_t>(error ? 0 : size);  // so that very many empty ones count too
  }
  return bytes > 2 * largest_child_file;
}

}  // namespace

ChildEnd run_child(const Orders& orders, bool reads_input, const ChildListener& hear,
                   const std::stop_token& stop) {
  const Clock::time_point start = Clock::now();
  Child child(orders, reads_input);
  std::array<std::size_t, 3> heard{};
  std::array<char, 1 << 16> buffer{};
  while (true) {
    throw_if_stopped(stop);
    std::array<pollfd, 3> waits{};
    std::ranges::transform(child.pipes, waits.begin(),
                           [](const Descriptor& pipe) { return pollfd{pipe.number, POLLIN}; });
    const bool is_silent = std::ranges::all_of(waits, [](const pollfd& wait) { return wait.fd < 0; });
    if (const auto end = is_silent ? child.end() : std::nullopt) return *end;
    poll(waits.data(), waits.size(), is_silent ? 1 : 20);
    for (int i = 0; i < 3; ++i) {
      if (waits.at(i).revents == 0) continue;
      const ssize_t bytes = read(waits.at(i).fd, buffer.data(), buffer.size());
      if (bytes == 0) child.pipes.at(i).reset();
      if (bytes > 0) heard.at(i) += bytes, hear(i + 1, {buffer.data(), static_cast<std::size_t>(bytes)});
    }
    if (heard[0] + heard[1] > most_child_output || heard[2] > most_reported) return {ChildEnd::Cause::output};
    if (std::chrono::duration<double>(Clock::now() - start).count() > orders.time_limit_s + grace_s)
      return {ChildEnd::Cause::time};
    if (is_overfull(orders.folder)) return {ChildEnd::Cause::files};
  }
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string name = parent / "gpu-explorer-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("make a folder in " + parent.string(), errno);
  path_ = fs::absolute(name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gx
