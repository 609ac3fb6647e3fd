// Which of our rungs is fastest depends on the GPU and the problem, so `tuned` is settled by a race.
#pragma once

#include "compute/engine/executor.h"
#include "compute/engine/winners.h"

namespace gx {

/// Heats of rising size weed out the slow rungs while they are still quick. Those that are left are measured
/// in the last heat, which is the problem itself unless that is very large.
class RungRace {
 public:
  /// It is finished at once if the winner is remembered, or if there is nothing to race.
  RungRace(Executor& executor, const Setup& setup, const Target& top, Cache cache);

  [[nodiscard]] bool finished() const { return next_ == entrants_.size(); }
  /// Runs one rung once, so that other work can come between two. Throws only Stopped.
  void step(RunOptions options);
  /// The top rung, unless another has clearly beaten it.
  [[nodiscard]] const Target& winner() const { return winner_; }

 private:
  enum class Round : std::uint8_t { heat, final, rematch };
  struct Entrant {
    Target target;
    /// In this round. It has no samples if the rung refuses this heat's size.
    Statistics time;
    bool is_out = false;
  };

  [[nodiscard]] bool is_top(const Entrant& entrant) const { return entrant.target.rung == top_.rung; }
  [[nodiscard]] const Entrant* leader() const;
  void end_heat();
  void end_final();
  void declare(const Target& winner);

  Executor& executor_;
  Target top_;
  Target winner_;
  Cache cache_;
  Winners memory_;
  std::vector<Setup> heats_;
  std::size_t heat_ = 0;
  Round round_ = Round::heat;
  /// The top rung comes first, for as long as it is in.
  std::vector<Entrant> entrants_;
  std::size_t next_ = 0;
};

}  // namespace gx
