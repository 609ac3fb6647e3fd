#include "compute/engine/reply.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx {
namespace {

template <class Error>
bool is(const std::exception& error) {
  return dynamic_cast<const Error*>(&error) != nullptr;
}

Failure::Kind kind_of(const std::exception& error) {
  using enum Failure::Kind;
  if (is<Stopped>(error)) return stopped;
  if (is<LinkLost>(error)) return is<AgentMissing>(error) ? agent_missing : link_lost;
  if (is<DeviceError>(error)) return is<DeviceLost>(error) ? device_lost : device;
  if (is<Unsupported>(error)) return is<TooLong>(error) ? too_long : unsupported;
  return input;
}

}  // namespace

Failure Failure::from(const std::exception& error) {
  const auto* input = dynamic_cast<const InputError*>(&error);
  const auto* refused = dynamic_cast<const RefusedCode*>(&error);
  return {kind_of(error), explain(error), input != nullptr ? input->parameter() : "",
          refused != nullptr ? refused->findings() : std::vector<Finding>()};
}

void Failure::raise() const {
  if (kind == Kind::stopped) throw Stopped();
  if (kind == Kind::agent_missing) throw AgentMissing(message);
  if (kind == Kind::link_lost) throw LinkLost(message);
  if (kind == Kind::device_lost) throw DeviceLost(message);
  if (kind == Kind::device) throw DeviceError(message);
  if (kind == Kind::too_long) throw TooLong(message, parameter);
  if (kind == Kind::unsupported) throw Unsupported(message, parameter);
  if (!findings.empty()) throw RefusedCode(message, findings);
  throw InputError(message, parameter);
}

std::string Progress::text() const {
  const std::string points = counted(static_cast<double>(total), "point");
  if (done == total) return points + " done";
  const bool in_minutes = seconds_left > 90;
  return fmt::format("{} of {}, about {} {} left", format_count(static_cast<double>(done)), points,
                     std::ceil(in_minutes ? seconds_left / 60 : std::max(1.0, seconds_left)),
                     in_minutes ? "min" : "s");
}

}  // namespace gx
