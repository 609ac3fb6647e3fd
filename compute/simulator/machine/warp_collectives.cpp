// Shuffles, votes and __syncwarp. Each waits for the lanes that its mask names, wherever they call it from.
#include <fmt/format.h>

#include "compute/simulator/machine/warp.h"

namespace gx::sim {
namespace {

/// PTX's rule. A lane whose source lies outside its segment reads itself.
int source_lane(Collective how, int lane, int operand, int bounds) {
  const int segment = bounds >> 8 & 31;
  const int limit = (lane & segment) | (bounds & 31 & ~segment);
  operand &= 31;
  if (how == Collective::up) return lane - operand >= limit ? lane - operand : lane;
  const int source = how == Collective::down        ? lane + operand
                     : how == Collective::butterfly ? lane ^ operand
                                                    : (lane & segment) | (operand & ~segment);
  return source <= limit ? source : lane;
}

}  // namespace

/// Returns whether any path could go on.
bool Warp::release_collectives() {
  const auto waits = [](const Path& path) { return path.state == Path::State::at_collective; };
  for (const Path& first : paths_) {
    if (!waits(first)) continue;
    const std::uint8_t kind = instruction_of(first).variant;
    const auto takes_part = [&](const Path& path) {
      return waits(path) && instruction_of(path).variant == kind;
    };
    Lanes offered{};
    Mask arrived = 0;
    for (Path& path : paths_) {
      if (!takes_part(path)) continue;
      take_up(path);
      const Lanes& values = value(instruction_of(path).from[0]);
      for_lanes(path.lanes, [&](int lane) { offered[lane] = values[lane]; });
      arrived |= path.lanes;
    }
    const Mask awaited = living() & ~arrived;
    bool released = false;
    for (Path& path : paths_) {
      if (!takes_part(path)) continue;
      take_up(path);
      const Lanes& named = value(instruction_of(path).base);
      if (lanes_where(path.lanes, [&](int lane) { return (named[lane] & awaited) != 0; }) != 0) continue;
      exchange(instruction_of(path), offered, arrived);
      path.state = Path::State::ready;
      ++path.at.pc;
      released = true;
    }
    if (released) return true;
  }
  return false;
}

void Warp::exchange(const Instruction& instruction, const Lanes& offered, Mask arrived) {
  const Lanes named = value(instruction.base);
  if (const Mask unnamed =
          lanes_where(path_->lanes, [&](int lane) { return (named[lane] & only(lane)) == 0; })) {
    report({Finding::Kind::barrier, unnamed,
            fmt::format("calls a warp function with the mask {:#010x}, which leaves out its own lane, {}. "
                        "Only the lanes "
                        "in the mask may make the call.",
                        static_cast<Mask>(named[first_of(unnamed)]), first_of(unnamed))});
  }
  for (Mask left = path_->lanes; left != 0;) {
    const Mask group = named[first_of(left)] & arrived;
    launch_.observer.lanes_synchronised(*this, group);
    left &= ~group & (left - 1);
  }

  Lanes& to = window_[instruction.to[0]];
  const Mask votes = lanes_where(arrived, [&](int lane) { return offered[lane] & 1; });
  const auto set = [&](const auto& result_for) {
    for_lanes(path_->lanes,
              [&](int lane) { to[lane] = result_for(lane, static_cast<Mask>(named[lane]) & arrived); });
  };
  switch (instruction.as<Collective>()) {
    case Collective::sync:
      return;
    case Collective::ballot:
      return set([&](int, Mask group) { return votes & group; });
    case Collective::all:
      return set([&](int, Mask group) { return (votes & group) == group; });
    case Collective::any:
      return set([&](int, Mask group) { return (votes & group) != 0; });
    case Collective::uniform:
      return set([&](int, Mask group) { return (votes & group) == 0 || (votes & group) == group; });
    case Collective::match:
      return set([&](int lane, Mask group) {
        return lanes_where(group, [&](int other) {
          return extended(offered[other] ^ offered[lane], instruction.width, false) == 0;
        });
      });
    case Collective::reduce:
      return set([&](int lane, Mask group) {
        Lanes total = offered;
        Lanes term;
        for_lanes(group & ~only(lane), [&](int other) {
          term[lane] = offered[other];
          instruction.arithmetic.run(total, {&total, &term}, only(lane));
        });
        return total[lane];
      });
    default:
      return shuffle(instruction, offered, arrived);
  }
}

void Warp::shuffle(const Instruction& instruction, const Lanes& offered, Mask arrived) {
  const Lanes& named = value(instruction.base);
  const Lanes& operands = value(instruction.from[1]);
  const Lanes& bounds = value(instruction.from[2]);
  int missing = 0;
  const Mask let_down = lanes_where(path_->lanes, [&](int lane) {
    const int source = source_lane(instruction.as<Collective>(), lane, static_cast<int>(operands[lane]),
                                   static_cast<int>(bounds[lane]));
    const bool is_absent = (named[lane] & arrived & only(source)) == 0;
    if (is_absent && missing == 0) missing = source + 1;
    window_[instruction.to[0]][lane] = offered[source];
    return is_absent;
  });
  if (let_down == 0) return;
  report(
      {.kind = Finding::Kind::uninitialised,
       .lanes = let_down,
       .text = fmt::format(
           "shuffles from lane {}, which takes no part, so a GPU may give it any value. That is harmless if "
           "the value is not used. If it is, let all the lanes reach the shuffle, the spare ones with a "
           "neutral value such as 0.",
           missing - 1),
       .severity = Finding::Severity::warning,
       .subject = "a shuffle"});
}

}  // namespace gx::sim
