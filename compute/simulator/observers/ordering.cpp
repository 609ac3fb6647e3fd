#include "compute/simulator/observers/ordering.h"

namespace gx::sim {

void Ordering::block_started(const Warp& warp) {
  blocks_.resize(std::max(blocks_.size(), warp.block().slot + 1));
  blocks_[warp.block().slot] = {};
}

void Ordering::block_synchronised(const Warp& warp) {
  auto& warps = blocks_[warp.block().slot];
  const std::uint32_t acquired = std::ranges::max_element(warps, {}, &Horizon::acquired)->acquired;
  ++clock_;
  for (Horizon& each : warps) {
    each.barrier = clock_;
    each.acquired = acquired;
    each.meetings.clear();
  }
}

void Ordering::lanes_synchronised(const Warp& warp, Mask lanes) {
  auto& meetings = horizon(warp).meetings;
  std::erase_if(meetings, [&](const auto& meeting) { return (meeting.first & ~lanes) == 0; });
  meetings.emplace_back(lanes, ++clock_);
}

void Ordering::fenced(const Warp& warp) {
  const Touch now = touch(warp, 0, false);
  released_warps_[now.warp()] = ++clock_;
  released_blocks_[now.block()] = horizon(warp).barrier;
}

/// Also through others: if A met B, and B then met C, then C knows what A did.
bool Ordering::have_met(const Touch& earlier, const Touch& later, const Horizon& horizon) {
  Mask informed = only(earlier.thread % warp_size);
  for (const auto& [lanes, time] : horizon.meetings) {
    if (time > earlier.time && (lanes & informed) != 0) informed |= lanes;
  }
  return (informed & only(later.thread % warp_size)) != 0;
}

bool Ordering::was_released(const Touch& touch) const {
  const auto is_after = [&](const auto& times, std::uint32_t key) {
    return times.contains(key) && times.at(key) > touch.time;
  };
  return is_after(released_warps_, touch.warp()) || is_after(released_blocks_, touch.block());
}

}  // namespace gx::sim
