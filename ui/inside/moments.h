// A block's steps on one line of time. Between two barriers a GPU runs its warps in any order, so here they
// go abreast.
#pragma once

#include "compute/core/replay.h"

namespace gx::ui {

class Moments {
 public:
  explicit Moments(const Replay& replay);

  [[nodiscard]] Index count() const { return starts_.back(); }
  /// 0, then the first moment after each barrier, and last the count.
  [[nodiscard]] const std::vector<Index>& starts() const { return starts_; }
  [[nodiscard]] Index of_step(std::size_t step) const { return of_step_[step]; }
  /// The warp's latest step up to that moment, if it has made one.
  [[nodiscard]] std::optional<std::size_t> latest_step(int warp, Index moment) const;
  /// Nothing while it waits at a barrier, or has ended.
  [[nodiscard]] std::optional<std::size_t> step_at(int warp, Index moment) const;
  [[nodiscard]] const std::vector<std::size_t>& steps_of(int warp) const { return by_warp_.at(warp); }

 private:
  std::vector<Index> starts_{0};
  std::vector<Index> of_step_;
  std::array<std::vector<std::size_t>, Replay::warp_size> by_warp_;
};

}  // namespace gx::ui
