#include "compute/programs/runner/serve.h"

#include <unistd.h>

#include <cstdio>
#include <deque>

#include "compute/core/errors.h"
#include "compute/core/timing.h"

namespace gx {
namespace {

using Status = LinkAnswer::Status;

template <class Bytes, class Move>
void move_all(Bytes* bytes, Index count, Move move) {
  for (Index done = 0; done < count;) {
    const ssize_t moved = move(link_descriptor, bytes + done, count - done);
    if (moved == 0 || (moved < 0 && errno != EINTR)) _exit(0);
    done += std::max<ssize_t>(moved, 0);
  }
}

void receive(void* target, Index bytes) { move_all(static_cast<char*>(target), bytes, read); }
void send(const void* source, Index bytes) { move_all(static_cast<const char*>(source), bytes, write); }

using Kind = LinkCommand::Kind;

class Server {
 public:
  explicit Server(const std::function<Service()>& start) : start_(start) {}

  /// Reads what follows the command, and leaves in `reply` what is to follow the answer.
  LinkAnswer perform(const LinkCommand& command, std::string& reply) {
    std::string sent(command.kind == Kind::upload || command.kind == Kind::call ? command.bytes : 0, '\0');
    receive(sent.data(), std::ssize(sent));
    Device* device = service_.device;
    const Buffer buffer(command.handle, command.bytes, [](void*) {});
    switch (command.kind) {
      case Kind::start:
        service_ = start_();
        return {};
      case Kind::allocate:
        return {.handle = kept_.emplace_back(device->allocate(command.bytes)).as()};
      case Kind::part:
        return {.handle = kept_.emplace_back(device->part(buffer, command.number, command.bytes)).as()};
      case Kind::upload:
        return {.host_ms = host_time_ms([&] { device->upload(buffer, sent.data(), command.bytes); })};
      case Kind::download:
        reply.resize(command.bytes);
        return {.host_ms = host_time_ms([&] { device->download(reply.data(), buffer, command.bytes); })};
      case Kind::fill:
        device->fill(buffer, static_cast<std::uint8_t>(command.number));
        return {};
      case Kind::call:
        return call(reinterpret_cast<const LinkWord*>(sent.data()), command.stall_ms);
      case Kind::read_clock:
        return {.clock_share = device->clock_share().value_or(0)};
    }
    return {};
  }

 private:
  LinkAnswer call(const LinkWord* arguments, double stall_ms) const {
    LinkAnswer answer;
    if (stall_ms > 0) service_.device->stall(stall_ms);
    answer.device_ms =
        service_.device->time([&] { answer.host_ms = host_time_ms([&] { service_.call(arguments); }); });
    return answer;
  }

  const std::function<Service()>& start_;
  Service service_;
  /// The process lasts for one run, so nothing is freed.
  std::deque<Buffer> kept_;
};

}  // namespace

void serve(const std::function<Service()>& start) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // so that a crash loses no line
  Server server(start);
  for (LinkCommand command;;) {
    receive(&command, sizeof command);
    LinkAnswer answer;
    std::string reply;
    try {
      answer = server.perform(command, reply);
    } catch (const DoesNotCompile& refusal) {
      answer.status = Status::does_not_compile;
      reply = refusal.what();
    } catch (const DeviceError& error) {
      answer.status = command.kind == Kind::call ? Status::kernel_failed : Status::device_failed;
      reply = error.what();
    }
    std::fflush(stdout);
    answer.bytes = std::ssize(reply);
    send(&answer, sizeof answer);
    send(reply.data(), answer.bytes);
  }
}

}  // namespace gx
