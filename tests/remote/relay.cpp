// A prefix that stands for a network: relay [NAME=NUMBER]... COMMAND
//   delay=MS and rate=MBIT_PER_S hold each way. These count the bytes that come back:
//   damage=N changes that one, cut=N ends the link there, and freeze=N passes no more in either direction.
// As it ends, it writes that count into the file that RELAY_COUNT names.
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;
using Options = std::map<std::string, double>;

Clock::duration seconds(double count) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(count));
}

/// Returns how many bytes came from `from`.
double pump(int from, int to, Options options, std::atomic<bool>& is_frozen) {
  std::mutex mutex;
  std::condition_variable wake;
  std::deque<std::pair<Clock::time_point, std::string>> in_flight;
  const std::jthread deliverer([&] {
    for (std::unique_lock lock(mutex);; lock.lock()) {
      wake.wait(lock, [&] { return !in_flight.empty(); });
      const auto [arrival, bytes] = in_flight.front();
      in_flight.pop_front();
      lock.unlock();
      std::this_thread::sleep_until(arrival);
      if (bytes.empty() || (!is_frozen && write(to, bytes.data(), bytes.size()) < 0)) return;
    }
  });
  Clock::time_point line_free;
  for (double count = 0;;) {
    std::string bytes(4096, '\0');
    bytes.resize(count > options["cut"] ? 0 : std::max<ssize_t>(0, read(from, bytes.data(), bytes.size())));
    if (const double place = options["damage"] - count;
        place >= 0 && place < static_cast<double>(bytes.size()))
      bytes[static_cast<std::size_t>(place)] ^= 0x55;
    count += static_cast<double>(bytes.size());
    if (count > options["freeze"]) is_frozen = true;
    line_free = std::max(line_free, Clock::now()) +
                seconds(8e-6 * static_cast<double>(bytes.size()) / options["rate"]);
    const std::scoped_lock lock(mutex);
    in_flight.emplace_back(line_free + seconds(options["delay"] / 1000), bytes);
    wake.notify_one();
    if (bytes.empty()) return count;
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a test gives it its arguments
int main(int /*count*/, char** words) {
  const Options perfect{{"delay", 0}, {"rate", 1e9}, {"damage", -1}, {"cut", 1e18}, {"freeze", 1e18}};
  Options back = perfect;
  while (const char* equals = std::strchr(*++words, '='))
    back.at(std::string(*words, equals - *words)) = std::stod(equals + 1);
  Options forth = perfect;
  for (const char* name : {"delay", "rate"}) forth[name] = back[name];

  std::array<int, 2> ends{};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  if (fork() == 0) {
    dup2(ends[1], 0);
    dup2(ends[1], 1);
    return execvp(*words, words);
  }
  close(ends[1]);
  std::signal(SIGPIPE, SIG_IGN);
  std::atomic<bool> is_frozen;
  std::thread([&] {
    pump(0, ends[0], forth, is_frozen);
    if (!is_frozen) shutdown(ends[0], SHUT_WR);
  }).detach();
  const double count = pump(ends[0], 1, back, is_frozen);
  if (const char* file = std::getenv("RELAY_COUNT"))
    std::fprintf(std::freopen(file, "w", stdout), "%.0f", count);
  std::fflush(stdout);
  if (is_frozen) pause();
  std::_Exit(0);
}
