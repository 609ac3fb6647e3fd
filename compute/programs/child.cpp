#include "compute/programs/child.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compute/core/errors.h"
#include "compute/core/installation.h"
#include "compute/programs/link.h"

namespace gx {
namespace {

namespace fs = std::filesystem;

/// After its time limit, a program has this long to say where it was.
constexpr double grace_s = 3;
constexpr std::size_t most_reported = std::size_t{256} << 20;

[[noreturn]] void fail(const std::string& what, int error) {
  throw DeviceError(
      fmt::format("the simulator could not {}: {}", what, std::generic_category().message(error)));
}

/// The system limits each file.
bool is_overfull(const fs::path& folder) {
  std::error_code error;
  std::int64_t bytes = 0;
  for (fs::recursive_directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    const std::uintmax_t size = entry->file_size(error);
    bytes +=
        (1 << 16) + static_cast<std::int64_t>(error ? 0 : size);  // so that very many empty ones count too
  }
  return bytes > 2 * largest_child_file;
}

/// Only what finds libraries and, for a vendor's tool, what steers its driver.
std::vector<std::string> environment_for(const Orders& orders) {
  std::vector<std::string> prefixes{"LD_LIBRARY_PATH="};
  std::vector<std::string> environment;
  if (orders.is_a_vendors) {
    for (const char* name : {"HOME=", "TMPDIR=", "POCL_CACHE_DIR=", "CUDA_CACHE_PATH="})
      environment.push_back(name + orders.folder);
    environment.insert(environment.end(), {"PATH=/usr/bin:/bin", "OPENBLAS_NUM_THREADS=1"});
    prefixes.insert(prefixes.end(),
                    {"CUDA_", "GPU_", "HSA_", "NVCC_", "OCL_", "OPENCL_", "POCL_", "ROCR_", "RUSTICL_"});
  }
  for (char* const* each = environ; *each != nullptr; ++each) {
    const std::string_view setting = *each;
    const auto starts = [&](std::string_view prefix) { return setting.starts_with(prefix); };
    const auto is_set = [&](std::string_view own) { return starts(own.substr(0, own.find('=') + 1)); };
    if (std::ranges::any_of(prefixes, starts) && std::ranges::none_of(environment, is_set))
      environment.emplace_back(setting);
  }
  return environment;
}

}  // namespace

void Descriptor::reset(int next) {
  if (number >= 0) close(number);
  number = next;
}

Child::Child(Orders orders, bool reads_input, ChildListener hear, std::stop_token stop)
    : orders_(std::move(orders)), hear_(std::move(hear)), stop_(std::move(stop)) {
  std::array<Descriptor, 4> far_ends;
  const int count = orders_.serves ? link_descriptor : report_descriptor;
  for (int i = 0; i < count; ++i) {
    std::array<int, 2> pair{};
    if ((i + 1 == link_descriptor ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair.data())
                                  : pipe2(pair.data(), O_CLOEXEC)) != 0)
      fail("make a pipe", errno);
    ends_.at(i).reset(pair[0]);
    far_ends.at(i).reset(pair[1]);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!reads_input) posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  for (int i = 0; i < count; ++i) posix_spawn_file_actions_adddup2(&actions, far_ends.at(i).number, i + 1);
  posix_spawn_file_actions_addclosefrom_np(&actions, count + 1);

  std::string runner = simulator_folder() / "runner";
  std::string text = nlohmann::json(orders_).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  const std::array<char*, 3> arguments{runner.data(), text.data(), nullptr};
  std::vector<std::string> settings = environment_for(orders_);
  std::vector<char*> environment(settings.size() + 1);
  std::ranges::transform(settings, environment.begin(), [](std::string& setting) { return setting.data(); });
  const int error =
      posix_spawn(&id_, runner.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail("start " + runner, error);
}

// It leads a group of its own, which holds whatever it has started.
Child::~Child() {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // in case it has yet to make that group
  waitpid(id_, nullptr, 0);
}

void Child::restart_limits() {
  age_ = {};
  heard_ = {};
}

/// Returns whether anything was heard.
bool Child::hear_pipes(short events, int patience_ms) {
  std::array<pollfd, 4> waits{};
  std::ranges::transform(ends_, waits.begin(),
                         [](const Descriptor& end) { return pollfd{end.number, POLLIN}; });
  waits.back() = {events == 0 ? -1 : ends_.back().number, events};
  poll(waits.data(), waits.size(), patience_ms);
  bool has_heard = false;
  for (int i = 0; i < report_descriptor; ++i) {
    if (waits.at(i).revents == 0) continue;
    std::array<char, 1 << 16> buffer;
    const ssize_t bytes = read(waits.at(i).fd, buffer.data(), buffer.size());
    if (bytes == 0) ends_.at(i).reset();
    if (bytes <= 0) continue;
    heard_.at(i) += bytes;
    has_heard = true;
    hear_(i + 1, {buffer.data(), static_cast<std::size_t>(bytes)});
  }
  return has_heard;
}

std::optional<ChildEnd> Child::attend(short events) {
  const bool is_silent = ends_[0].number < 0 && ends_[1].number < 0 && ends_[2].number < 0;
  if (siginfo_t info{};
      is_silent && waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
    return ChildEnd{info.si_code == CLD_EXITED ? ChildEnd::Cause::exit : ChildEnd::Cause::signal,
                    info.si_status};
  const Stopwatch moment;
  for (bool more = true; more && moment.elapsed_ms() < 1000;) {
    throw_if_stopped(stop_);
    more = hear_pipes(events, is_silent ? 1 : 20) && events != 0;
    if (heard_[0] + heard_[1] > most_child_output || heard_[2] > most_reported)
      return ChildEnd{ChildEnd::Cause::output};
  }
  if (age_.elapsed_ms() > 1000 * (orders_.time_limit_s + (orders_.is_for_a_tool() ? 0 : grace_s)))
    return ChildEnd{ChildEnd::Cause::time};
  const bool has_waited = events == 0 || moment.elapsed_ms() > 10;
  return has_waited && is_overfull(orders_.folder) ? std::optional(ChildEnd{ChildEnd::Cause::files})
                                                   : std::nullopt;
}

ChildEnd Child::wait() {
  while (true) {
    if (const auto end = attend(0)) return *end;
  }
}

std::optional<ChildEnd> Child::send(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    if (const auto end = attend(POLLOUT)) return end;
    const ssize_t sent = ::send(ends_.back().number, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) return wait();
    bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
  }
  return std::nullopt;
}

// All that it wrote before these bytes has been heard by the time that they are.
std::optional<ChildEnd> Child::receive(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    if (const auto end = attend(POLLIN)) return end;
    const ssize_t got = recv(ends_.back().number, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) return wait();
    bytes = bytes.subspan(std::max<ssize_t>(got, 0));
    if (bytes.empty()) return attend(POLLOUT);
  }
  return std::nullopt;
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
