#include "ui/inside/moments.h"

namespace gx::ui {

Moments::Moments(const Replay& replay) {
  std::array<Index, Replay::warp_size> next{};
  std::uint32_t barriers = 0;
  for (const Replay::Step& step : replay.steps) {
    if (std::exchange(barriers, step.barriers) != step.barriers)
      next.fill(starts_.emplace_back(std::ranges::max(next)));
    by_warp_.at(step.warp).push_back(of_step_.size());
    of_step_.push_back(next.at(step.warp)++);
  }
  starts_.push_back(std::ranges::max(next));
}

std::optional<std::size_t> Moments::latest_step(int warp, Index moment) const {
  const std::vector<std::size_t>& steps = steps_of(warp);
  const auto later =
      std::ranges::upper_bound(steps, moment, {}, [this](std::size_t step) { return of_step_[step]; });
  return later == steps.begin() ? std::nullopt : std::optional(*(later - 1));
}

std::optional<std::size_t> Moments::step_at(int warp, Index moment) const {
  const auto step = latest_step(warp, moment);
  return step && of_step_[*step] == moment ? step : std::nullopt;
}

}  // namespace gx::ui
