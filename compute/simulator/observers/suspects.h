// Gathers what a launch did wrong, and boils it down to one finding for each bug.
#pragma once

#include <unordered_map>

#include "compute/simulator/machine/warp.h"

namespace gx::sim {

struct Suspect {
  /// Some races are how threads are meant to talk to each other, and some unset values are never used. That
  /// shows only once the launch has ended.
  enum class Doubt : std::uint8_t { none, flag, peek, unused };

  Finding::Kind kind;
  Finding::Severity severity = Finding::Severity::error;
  PlaceId place = 0;
  PlaceId other = 0;
  Doubt doubt = Doubt::none;
  /// Of the reading half of a doubtful race.
  PlaceId read = 0;
  /// Two threads write one cell on one line. Of a bug's races, that tells most.
  bool collides = false;
  /// The threads are of two warps. That is easier to believe than a race between lanes.
  bool spans_warps = false;

  auto operator<=>(const Suspect&) const = default;
};

struct Explanation {
  /// The variable, as a rule.
  std::string subject;
  /// Goes on from the name of the thread.
  std::string text;
  std::optional<Race> race;
};

class Suspects {
 public:
  explicit Suspects(const Shape& shape) : shape_(shape) {}

  /// Only its first time is explained.
  template <class Explain>
  void add(const Suspect& suspect, const Warp& warp, Mask lanes, const Explain& explain) {
    const auto [found, is_new] = indices_.try_emplace(suspect, cases_.size());
    if (is_new) cases_.push_back({suspect, explain(), warp.thread(first_of(lanes))});
    cases_[found->second].lanes[warp.block().index * warp_size + warp.number()] |= lanes;
  }

  void clear_if(const std::function<bool(const Suspect&)>& is_innocent);
  [[nodiscard]] std::vector<Finding> findings(const std::vector<Place>& places,
                                              const std::string& kernel) const;

 private:
  struct Case {
    Suspect suspect;
    Explanation explanation;
    ThreadId thread;
    /// By warp.
    std::unordered_map<std::uint64_t, Mask> lanes;
  };

  static bool is_same_bug(const Case& a, const Case& b);
  static bool follows_from(const Case& effect, const Case& cause);

  const Shape& shape_;
  std::map<Suspect, std::size_t> indices_;
  std::vector<Case> cases_;
};

}  // namespace gx::sim
