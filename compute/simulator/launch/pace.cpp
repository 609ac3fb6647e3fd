#include "compute/simulator/launch/pace.h"

#include <fmt/format.h>

#include <cmath>

#include "compute/core/text.h"

namespace gx::sim {
namespace {

std::string rough(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 7200 ? fmt::format("{:.0f} minutes", seconds / 60)
                        : fmt::format("{:.0f} hours", seconds / 3600);
}

}  // namespace

std::string Pace::quick_size(double whole_seconds) const {
  const double blocks = std::floor(shape_.blocks() / whole_seconds);
  const std::string part =
      fmt::format("A size with 1/{} of the work", format_count(std::ceil(whole_seconds)));
  if (blocks < 1) return part + " would take about a second.";
  return fmt::format("{}, such as {} in place of {}, would take about a second.", part,
                     counted(blocks * shape_.block_threads(), "thread"),
                     format_count(1.0 * shape_.blocks() * shape_.block_threads()));
}

std::optional<Fault> Pace::operator()(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  const double spent = Seconds(now - start_).count();
  if (std::exchange(blocks_done_, progress.blocks_done) != progress.blocks_done) block_ended_ = now;
  if (limit_ && now - limit_->start > limit_->length) {
    const std::string allowed = rough(limit_->length.count());
    if (now - block_ended_ > limit_->length / 2) {
      return Fault{Finding::Kind::endless, 0,
                   fmt::format("is still in this loop after {}, and its block has not ended. Check that the "
                               "condition can come "
                               "about. If the loop is only long, use a smaller size or raise --time-limit.",
                               allowed)};
    }
    const std::string advice = progress.share > 0 && spent > 1 ? quick_size(spent / progress.share)
                                                               : "Use a smaller size, or fewer launches.";
    return Fault{Finding::Kind::limit, 0,
                 fmt::format("was here when the {} that a program may run were up. {} Or raise --time-limit.",
                             allowed, advice)};
  }
  if (now - said_ < Seconds(1)) return std::nullopt;
  said_ = now;
  say_(progress.share == 0
           ? fmt::format("Simulating {}: still in the first of {}, after {}. Less work for each thread would "
                         "be quicker.",
                         kernel_, counted(static_cast<double>(shape_.blocks()), "block"), rough(spent))
           : fmt::format("Simulating {}: {:.0f}%, about {} left. {}", kernel_, 100 * progress.share,
                         rough(spent / progress.share - spent), quick_size(spent / progress.share)));
  return std::nullopt;
}

}  // namespace gx::sim
