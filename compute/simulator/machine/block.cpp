#include "compute/simulator/machine/block.h"

#include <fmt/format.h>

namespace gx::sim {

Block::Block(LaunchContext& launch, std::size_t slot) : launch_(launch), context_{slot} {
  for (std::uint64_t first = 0; first < launch.shape.block_threads(); first += warp_size)
    warps_.emplace_back(launch, context_, static_cast<int>(first / warp_size));
}

void Block::start(std::uint64_t index) {
  context_.index = index;
  for (auto& [object, region] : context_.shared) region.forget(launch_.junk);
  for (Warp& warp : warps_) warp.start();
  launch_.observer.block_started(warps_.front());
}

Warp::State Block::run() {
  Warp::State state = Warp::State::finished;
  for (Warp& warp : warps_) state = std::max(state, warp.run());
  if (state != Warp::State::blocked) return state;
  check_collectives();
  Warp& first = *std::ranges::find_if(warps_, [](const Warp& warp) { return !warp.paths_.empty(); });
  check_barrier(first);
  launch_.observer.block_synchronised(first);
  release_barrier();
  return Warp::State::running;
}

/// With every thread waiting, a shuffle or a vote that still lacks a lane will never get it.
void Block::check_collectives() {
  for (Warp& warp : warps_) {
    for (Path& path : warp.paths_) {
      if (path.state != Path::State::at_collective) continue;
      warp.take_up(path);
      const auto named = static_cast<Mask>(warp.value(warp.instruction_of(path).base)[first_of(path.lanes)]);
      const auto other = std::ranges::find_if(
          warp.paths_, [&](const Path& each) { return &each != &path && (each.lanes & named) != 0; });
      if (other == warp.paths_.end()) continue;
      const PlaceId elsewhere = warp.place_of(*other);
      warp.halt({.kind = Finding::Kind::barrier,
                 .lanes = path.lanes,
                 .text = fmt::format(
                     "waits here for lane {}, which its mask names, but that lane waits on line {}. Move "
                     "the warp function out of the branch, or name only the lanes that call it.",
                     first_of(other->lanes & named), launch_.code.linkage.places[elsewhere].line),
                 .other = elsewhere},
                Ending::timeout);
    }
  }
}

void Block::check_barrier(Warp& first) {
  const Path& waiting = first.paths_.front();
  first.take_up(first.paths_.front());
  const auto report = [&](const Warp& warp, Mask lanes, const std::string& what, Finding::Severity severity,
                          PlaceId other = 0) {
    first.report({Finding::Kind::barrier, waiting.lanes,
                  fmt::format("waits at this barrier, but {} {}",
                              launch_.shape.name(warp.thread(first_of(lanes)), context_.index), what),
                  severity, other, "a barrier"});
  };
  const char* const advice =
      " Every thread of a block must reach the same __syncthreads(). Move it out of the `if`, or give the "
      "loop the same "
      "number of turns in every thread.";
  for (Warp& warp : warps_) {
    for (const Path& path : warp.paths_) {
      if (path.is_with(waiting)) continue;
      const PlaceId other = warp.place_of(path);
      const std::string where = other == first.place() ? "came to it through another call"
                                                       : fmt::format("waits at the one on line {}",
                                                                     launch_.code.linkage.places[other].line);
      report(warp, path.lanes, where + "." + advice, Finding::Severity::error, other);
    }
    const Mask gone = warp.present_ & ~warp.living() & ~warp.missed_;
    warp.missed_ |= gone;
    if (const Mask skipped = gone & ~warp.returned_) {
      report(warp, skipped, std::string("has gone round it and ended.") + advice, Finding::Severity::error);
    } else if (gone != 0) {
      report(warp, gone,
             "has returned. Today's GPUs do not wait for such a thread, but any share of the work that it "
             "had is not done. "
             "It is safer to guard the accesses with an `if`, and let every thread reach the barrier.",
             Finding::Severity::warning);
    }
  }
}

void Block::release_barrier() {
  int threads = 0;
  int votes = 0;
  const auto each_path = [&](const auto& visit) {
    for (Warp& warp : warps_) {
      for (Path& path : warp.paths_) warp.take_up(path), visit(warp, path, warp.instruction_of(path));
    }
  };
  each_path([&](const Warp& warp, const Path& path, const Instruction& barrier) {
    if (barrier.as<Barrier>() == Barrier::plain) return;
    threads += std::popcount(path.lanes);
    votes += std::popcount(
        lanes_where(path.lanes, [&](int lane) { return warp.value(barrier.from[0])[lane] & 1; }));
  });
  each_path([&](Warp& warp, Path& path, const Instruction& barrier) {
    const auto kind = barrier.as<Barrier>();
    const int result = kind == Barrier::count
                           ? votes
                           : static_cast<int>(kind == Barrier::all ? votes == threads : votes > 0);
    if (kind != Barrier::plain)
      for_lanes(path.lanes, [&](int lane) { warp.window_[barrier.to[0]][lane] = result; });
    path.state = Path::State::ready;
    ++path.at.pc;
  });
}

void Block::give_up(Finding::Kind kind, const std::string& text) {
  for (Warp& warp : warps_) {
    if (Path* path = next_path(warp.paths_)) {
      warp.take_up(*path);
      warp.halt({.kind = kind, .lanes = path->lanes, .text = text, .place = launch_.loop_watch.loop()},
                Ending::timeout);
    }
  }
  throw EarlyEnd{Ending::timeout};
}

}  // namespace gx::sim
