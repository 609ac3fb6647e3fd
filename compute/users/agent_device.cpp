#include "compute/users/agent_device.h"

#include <fmt/format.h>
#include <link.h>

#include <csignal>
#include <cstring>
#include <set>

#include "compute/core/installation.h"
#include "compute/core/text.h"
#include "compute/programs/build.h"

namespace gx {
namespace {

using Kind = LinkCommand::Kind;
using Status = LinkAnswer::Status;

constexpr Index longest_message = 1 << 20;

/// The agent needs the same ones as we do, such as cuBLAS and the driver's, wherever those were installed.
std::vector<std::string> library_folders() {
  std::set<std::string> folders;
  const auto add = [](dl_phdr_info* library, std::size_t, void* found) {
    const std::filesystem::path path = library->dlpi_name;
    if (path.has_parent_path())
      static_cast<std::set<std::string>*>(found)->insert(std::filesystem::absolute(path.parent_path()));
    return 0;
  };
  dl_iterate_phdr(add, &folders);
  // Someone with no root lists OpenCL's drivers in a folder of their own.
  for (const char* variable : {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"}) {
    if (const char* path = std::getenv(variable); path != nullptr && *path == '/') folders.insert(path);
  }
  return {folders.begin(), folders.end()};
}

Orders orders_for(const DeviceInfo& device, const Program& source, const Build& build) {
  Orders orders = orders_to_run(source, build.folder.path(), build.workspace.path());
  orders.serves = true;
  if (device.is_simulated()) return orders;
  orders.is_a_vendors = true;
  orders.command = {simulator_folder() / "agent", device.id.text(), std::exchange(orders.built_in, {}),
                    source.name};
  std::ranges::copy(library_folders(), std::back_inserter(orders.readable));
  return orders;
}

/// On a real device, nothing tells which line it was.
std::string meaning_of(const ChildEnd& end, double time_limit_s) {
  using enum ChildEnd::Cause;
  if (end.cause == time)
    return fmt::format("it was still running after {:.3g} s; check that its loops can end", time_limit_s);
  if (end.cause == output) return "it printed more than " + format_bytes(most_child_output);
  if (end.cause == files) return "its files take more room than they may";
  if (end.cause == exit) return fmt::format("it ended its process, with exit code {}", end.number);
  if (end.number == SIGSEGV || end.number == SIGBUS) return "it crashed, by using memory that is not its own";
  return fmt::format("it crashed ({})", sigdescr_np(end.number));
}

Buffer borrowed(void* handle, Index bytes) {
  return {handle, bytes, [](void*) {}};
}

}  // namespace

AgentDevice::AgentDevice(DeviceInfo info, Program source, std::shared_ptr<const Build> build,
                         Onlooker onlooker, bool keeps_data_on_device)
    : Device(std::move(info)),
      source_(std::move(source)),
      build_(std::move(build)),
      onlooker_(std::move(onlooker)),
      seen_{.simulation = {.sources = source_.files}} {
  Orders orders = orders_for(this->info(), source_, *build_);
  orders.keeps_data_on_device = keeps_data_on_device;
  child_.emplace(
      std::move(orders), false, [this](int descriptor, std::string_view text) { hear(descriptor, text); },
      onlooker_.stop);
  exchange({Kind::start});
}

void AgentDevice::hear(int descriptor, std::string_view text) {
  if (descriptor == report_descriptor) {
    if (info().is_simulated()) reports_.take(text);
  } else if (calls_ == 0) {
    seen_.error_output += text;
  } else if (calls_ == 1) {
    seen_.output += text;
  }
}

LinkAnswer AgentDevice::exchange(const LinkCommand& command, std::span<const std::byte> sent,
                                 std::span<std::byte> wanted) {
  LinkAnswer answer;
  std::string message;
  const auto converse = [&]() -> std::optional<ChildEnd> {
    child_->restart_limits();
    if (const auto end = child_->send(std::as_bytes(std::span(&command, 1)))) return end;
    if (const auto end = child_->send(sent)) return end;
    if (const auto end = child_->receive(std::as_writable_bytes(std::span(&answer, 1)))) return end;
    if (answer.status == Status::done) return child_->receive(wanted);
    message.resize(std::clamp<Index>(answer.bytes, 0, longest_message));
    return child_->receive(std::as_writable_bytes(std::span(message)));
  };
  const Stopwatch stopwatch;
  if (const auto end = child_ ? converse() : std::nullopt) {
    take_end(*end);
  } else if (answer.status != Status::done) {
    take_failure(answer.status, message);
  }
  link_ms_ += stopwatch.elapsed_ms() - answer.host_ms;
  if (child_) return answer;
  std::ranges::fill(wanted, std::byte{0xFF});
  return {};
}

void AgentDevice::take_failure(Status status, const std::string& message) {
  if (status == Status::does_not_compile) throw refusal_of(source_, message);
  if (calls_ == 0) throw DeviceError(message);
  child_.reset();
  fault_ = message;
}

void AgentDevice::take_end(const ChildEnd& end) {
  child_.reset();
  if (info().is_simulated()) reports_.conclude(end);
  const Finding* error = seen_.simulation.first_error();
  if (seen_.is_refused())
    throw RefusedCode(seen_.simulation.findings.back().text(), seen_.simulation.findings);
  fault_ = error != nullptr ? error->text() : meaning_of(end, source_.time_limit_s);
  if (calls_ == 0 && error == nullptr)
    throw DeviceError(fmt::format("the process for {} did not start: {} {}", source_.title(), fault_,
                                  trimmed(seen_.error_output)));
}

Buffer AgentDevice::allocate(Index bytes) {
  return borrowed(exchange({Kind::allocate, nullptr, bytes}).handle, bytes);
}

Buffer AgentDevice::part(const Buffer& whole, Index offset, Index bytes) {
  return borrowed(exchange({Kind::part, whole.as(), bytes, offset}).handle, bytes);
}

void AgentDevice::upload(const Buffer& target, const void* source, Index bytes) {
  exchange({Kind::upload, target.as(), bytes},
           {static_cast<const std::byte*>(source), static_cast<std::size_t>(bytes)});
}

void AgentDevice::download(void* target, const Buffer& source, Index bytes) {
  exchange({Kind::download, source.as(), bytes}, {},
           {static_cast<std::byte*>(target), static_cast<std::size_t>(bytes)});
}

void AgentDevice::fill(const Buffer& target, std::uint8_t byte) {
  exchange({Kind::fill, target.as(), target.bytes(), byte});
}

// The child reads the device's clock round each call, so that the link is no part of the time.
double AgentDevice::time(const std::function<void()>& enqueue) {
  called_ms_ = 0;
  enqueue();
  return called_ms_;
}

std::optional<double> AgentDevice::clock_share() {
  const double share = exchange({Kind::read_clock}).clock_share;
  return share > 0 ? std::optional(share) : std::nullopt;
}

Simulation AgentDevice::simulate(const std::function<void()>& enqueue, const Onlooker& /*onlooker*/) {
  enqueue();
  return seen_.simulation;
}

void AgentDevice::call_solve(const Call& call, const Buffers& buffers) {
  std::vector<LinkWord> words;
  for (const Call::Argument& argument : call.arguments) {
    LinkWord& word = words.emplace_back();
    if (const auto* slot = std::get_if<Call::Slot>(&argument.value)) word.handle = buffers[slot->index].as();
    if (const auto* integer = std::get_if<Index>(&argument.value)) word.integer = *integer;
    if (const auto* real = std::get_if<double>(&argument.value)) word.real = *real;
  }
  const auto bytes = std::as_bytes(std::span(words));
  ++calls_;
  called_ms_ +=
      exchange({Kind::call, nullptr, std::ssize(bytes), 0, std::exchange(stall_ms_, 0)}, bytes).device_ms;
}

}  // namespace gx
