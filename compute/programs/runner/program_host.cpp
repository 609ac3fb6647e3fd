#include "compute/programs/runner/program_host.h"

#include <backtrace.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "compute/io/replay_bytes.h"
#include "compute/io/simulation_json.h"
#include "compute/programs/runner/heap.h"
#include "compute/simulator/runtime/runtime.h"

namespace gx {
namespace {

constexpr std::size_t most_listed_launches = 5000;

void send_text(std::string_view text) {
  for (ssize_t sent = 0; sent >= 0 && !text.empty(); text.remove_prefix(std::max<ssize_t>(sent, 0)))
    sent = write(report_descriptor, text.data(), text.size());
}

void send(const char* key, const nlohmann::ordered_json& value) {
  send_text(
      nlohmann::ordered_json{{key, value}}.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
      '\n');
}

void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

}  // namespace

ProgramHost& ProgramHost::instance() {
  static auto* const one = new ProgramHost;  // the program's destructors may still need it
  return *one;
}

sim::Host& sim::host() { return ProgramHost::instance(); }

void ProgramHost::begin(const Orders& orders, const char* own_path) {
  folder = orders.built_in;
  for (const std::string& name : orders.sources)
    sources[name] = (std::ostringstream() << std::ifstream(folder / name).rdbuf()).str();
  time_limit = {sim::Clock::now(), sim::Seconds(orders.time_limit_s)};
  keeps_data_on_device = orders.keeps_data_on_device;
  debug_data_ = backtrace_create_state(own_path, 1, ignore_error, nullptr);
  if (orders.focus.size() == 2)
    sim::Runtime::instance().recorder =
        std::make_unique<sim::Recorder>(Focus{orders.focus[0], orders.focus[1]});
}

void ProgramHost::send_replay() {
  const auto recorder = std::move(sim::Runtime::instance().recorder);
  if (!recorder) return;
  const std::string bytes = bytes_of(recorder->finish());
  send("replay_bytes", bytes.size());
  send_text(bytes);
}

void ProgramHost::report(const Finding& finding) { send("finding", json_of(finding)); }

void ProgramHost::report(const SimulatedLaunch& launch) {
  if (++launches_ <= most_listed_launches) send("launch", json_of(launch));
  if (launches_ != most_listed_launches + 1) return;
  report({Finding::Kind::limit,
          Finding::Severity::warning,
          caller(),
          {},
          {},
          "Only the first 5,000 launches are listed and counted. The rest are still run and checked."});
}

void ProgramHost::progress(const std::string& text) { send("progress", text); }

void ProgramHost::give_up() {
  std::fflush(stdout);
  send_replay();
  send_text("{\"gave_up\":true}\n");
  _exit(runner_gave_up);
}

void ProgramHost::end_by(int signal) {
  const Line line = innermost_line();
  std::array<char, 100> text{};
  std::snprintf(text.data(), text.size(), "{\"signal\":%d,\"file\":%zu,\"line\":%d}\n", signal, line.file,
                line.number);
  send_text(text.data());
  fflush_unlocked(stdout);
  _exit(runner_gave_up);
}

ProgramHost::Line ProgramHost::innermost_line() {
  Line found;
  const auto visit = [](void* data, std::uintptr_t, const char* file, int number, const char*) {
    std::string_view name = file == nullptr ? "" : file;
    while (name.starts_with("./")) name.remove_prefix(2);
    const auto& all = instance().sources;
    const auto source = std::ranges::find_if(all, [&](const auto& each) { return each.first == name; });
    if (source == all.end() || number == 0) return 0;
    *static_cast<Line*>(data) = {static_cast<std::size_t>(std::distance(all.begin(), source)), number};
    return 1;
  };
  backtrace_full(debug_data_, 0, visit, ignore_error, &found);
  return found;
}

Place ProgramHost::caller() {
  const Line line = innermost_line();
  return line.number == 0
             ? Place()
             : Place{std::next(sources.begin(), static_cast<std::ptrdiff_t>(line.file))->first, line.number};
}

std::optional<std::size_t> ProgramHost::room_behind(const void* pointer) { return room_in_heap(pointer); }

}  // namespace gx
