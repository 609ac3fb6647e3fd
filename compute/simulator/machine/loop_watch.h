// Tells a loop that never ends from one that is merely long. A loop gets nearer to its end only if what it
// compares, or where it reads, changes. If those values go round in a circle, it never will.
#pragma once

#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compute/simulator/code/instruction.h"

namespace gx::sim {

class LoopWatch {
 public:
  /// Watching is slow, so it starts only once no block has ended for a while.
  [[nodiscard]] bool is_watching() const { return watching_; }

  void note(const Lanes& values, Mask lanes) {
    Word sum = lanes;
    for_lanes(lanes, [&](int lane) { sum += values[lane] * (2 * lane + 1); });
    digest_ = (std::rotl(digest_, 29) ^ sum) * 0x9E3779B97F4A7C15;
  }

  /// Of a branch back to `start`, so many calls deep.
  void note_loop(std::size_t depth, std::uint32_t start, PlaceId place) {
    outermost_ = std::min(outermost_, {depth, start, place});
  }
  /// The line of the outermost loop that has gone round lately, or 0.
  [[nodiscard]] PlaceId loop() const { return std::get<2>(outermost_ == no_loop ? before_ : outermost_); }

  /// Follows each round in which every warp has had its turn.
  bool is_stuck_after(std::uint64_t instructions) {
    if (!watching_) {
      watching_ = instructions - since_ > 1'000'000;
      return false;
    }
    const std::size_t round = digests_.size();
    if (period_ == 0 || digests_[round - period_] != digest_) {
      const auto seen = rounds_.find(digest_);
      period_ = seen == rounds_.end() ? 0 : round - seen->second;
      circle_start_ = round;
      since_ = instructions;
      before_ = std::exchange(outermost_, no_loop);
    }
    rounds_[digest_] = round;
    digests_.push_back(std::exchange(digest_, 0));
    return period_ > 0 && round - circle_start_ >= 3 * period_ && instructions - since_ > 10'000'000;
  }

  void restart(std::uint64_t instructions) {
    if (watching_) *this = {};
    since_ = instructions;
  }

 private:
  using Loop = std::tuple<std::size_t, std::uint32_t, PlaceId>;
  static constexpr Loop no_loop{SIZE_MAX, 0, 0};

  bool watching_ = false;
  Loop outermost_ = no_loop;
  Loop before_ = no_loop;
  std::uint64_t since_ = 0;
  Word digest_ = 0;
  /// One for each round, and the latest round of each.
  std::vector<Word> digests_;
  std::unordered_map<Word, std::size_t> rounds_;
  std::size_t period_ = 0;
  std::size_t circle_start_ = 0;
};

}  // namespace gx::sim
