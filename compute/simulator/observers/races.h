// Finds two threads that use one cell, at least one to write, with nothing to make either wait.
#pragma once

#include "compute/simulator/observers/history.h"
#include "compute/simulator/observers/names.h"
#include "compute/simulator/observers/suspects.h"

namespace gx::sim {

class Races {
 public:
  Races(const Shape& shape, const std::vector<Place>& places, const Names& names, Suspects& suspects)
      : shape_(shape), places_(places), names_(names), suspects_(suspects) {}

  void check(const Warp& warp, const Access& access);
  void polls(PlaceId place) { polled_.insert(place); }
  /// Whether a doubtful race turned out to be meant.
  [[nodiscard]] bool excuses(const Suspect& suspect) const;
  /// There was too much to remember, so a race between blocks far apart may have been missed.
  [[nodiscard]] bool has_forgotten() const { return has_forgotten_; }

  Ordering ordering;

 private:
  struct Use;

  void check_cell(const Use& use, std::size_t cell);
  void compare(const Use& use, History::Layer layer, std::size_t cell);
  void remember(const Use& use, History::Layer latest, History::Layer far, std::size_t cell) const;
  void report(const Use& use, const Touch& earlier, Op earlier_op);
  [[nodiscard]] const char* advice(const Use& use, const Touch& earlier, Op earlier_op,
                                   const Suspect& race) const;
  [[nodiscard]] Explanation explain(const Use& use, const Touch& earlier, Op earlier_op,
                                    const Suspect& race) const;

  const Shape& shape_;
  const std::vector<Place>& places_;
  const Names& names_;
  Suspects& suspects_;
  std::unordered_map<const Region*, History> histories_;
  std::size_t history_bytes_ = 0;
  bool has_forgotten_ = false;
  std::set<PlaceId> polled_;
  /// Reads that only look before an atomic, as at the start of a loop round atomicCAS.
  std::set<PlaceId> peeks_;
};

}  // namespace gx::sim
