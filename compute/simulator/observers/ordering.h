// Whether something makes one thread's access wait for another's, whatever order they came in this time.
#pragma once

#include <unordered_map>

#include "compute/simulator/machine/warp.h"

namespace gx::sim {

/// One thread's use of one cell.
struct Touch {
  /// The block's number above the thread's ten bits.
  std::uint32_t thread = 0;
  /// By a clock that goes on at each act of synchronising. 0 for no use at all.
  std::uint32_t time = 0;
  PlaceId place : 29 = 0;
  bool is_volatile : 1 = false;
  /// It put back what global memory has held since the launch began, as `x = min(x, y)` may.
  bool is_rewrite : 1 = false;
  /// Its line had written the cell before, as in the last turn of a loop.
  bool is_refill : 1 = false;

  [[nodiscard]] std::uint32_t block() const { return thread >> 10; }
  [[nodiscard]] std::uint32_t warp() const { return thread >> 5; }
};

class Ordering {
 public:
  /// What the lanes of one warp have waited for.
  struct Horizon {
    std::uint32_t barrier = 0;
    /// The last time that it read a flag, as with an atomic.
    std::uint32_t acquired = 0;
    /// The last time that each set of lanes met.
    std::vector<std::pair<Mask, std::uint32_t>> meetings;
  };

  [[nodiscard]] Touch touch(const Warp& warp, int lane, bool is_volatile) const {
    return {static_cast<std::uint32_t>(warp.block().index << 10 | warp.thread(lane).thread), clock_,
            warp.place(), is_volatile};
  }
  Horizon& horizon(const Warp& warp) { return blocks_[warp.block().slot].at(warp.number()); }

  /// `horizon` is that of the later one's warp. In shared memory, another block's touch was of another cell.
  [[nodiscard]] bool is_before(const Touch& earlier, const Touch& later, const Horizon& horizon,
                               bool is_shared) const {
    if (earlier.time == 0 || earlier.thread == later.thread) return true;
    if (earlier.block() == later.block() ? earlier.time < horizon.barrier : is_shared) return true;
    return (earlier.warp() == later.warp() && have_met(earlier, later, horizon)) ||
           (earlier.time < horizon.acquired && was_released(earlier));
  }

  [[nodiscard]] bool has_fences() const { return !released_warps_.empty(); }

  void block_started(const Warp& warp);
  void block_synchronised(const Warp& warp);
  void lanes_synchronised(const Warp& warp, Mask lanes);
  /// A fence, and then another thread's reading of a flag, hand over all that came before the fence. Which
  /// flag it was is not followed.
  void fenced(const Warp& warp);
  void acquired(const Warp& warp) { horizon(warp).acquired = ++clock_; }

 private:
  static bool have_met(const Touch& earlier, const Touch& later, const Horizon& horizon);
  [[nodiscard]] bool was_released(const Touch& touch) const;

  std::uint32_t clock_ = 1;
  /// By slot.
  std::vector<std::array<Horizon, 32>> blocks_;
  /// The times before which their accesses have been released.
  std::unordered_map<std::uint32_t, std::uint32_t> released_warps_;
  std::unordered_map<std::uint32_t, std::uint32_t> released_blocks_;
};

}  // namespace gx::sim
