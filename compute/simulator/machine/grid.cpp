#include "compute/simulator/machine/grid.h"

#include <deque>

#include "compute/simulator/machine/block.h"

namespace gx::sim {
namespace {

constexpr std::uint64_t instructions_in_a_pulse = 200'000;

std::size_t most_resident(const Shape& shape) {
  return 132 * std::clamp<std::uint64_t>(2048 / shape.block_threads(), 1, 32);
}

class Grid {
 public:
  explicit Grid(LaunchContext& launch) : launch_(launch) {}

  void run(const Pulse& pulse) {
    admit(1);
    for (std::uint64_t next_pulse = instructions_in_a_pulse; !running_.empty();) {
      const std::uint64_t changes = launch_.changes;
      const bool all_poll = give_turns();
      if (running_.empty()) break;
      if (all_poll && launch_.changes == changes) admit(running_.size());
      if (launch_.loop_watch.is_stuck_after(launch_.instructions)) {
        running_.front()->give_up(
            Finding::Kind::endless,
            "goes round this loop for ever: nothing that its condition tests gets any nearer to the end. "
            "Check the condition, and the step that should bring it about.");
      }
      if (launch_.instructions < next_pulse) continue;
      next_pulse = launch_.instructions + instructions_in_a_pulse;
      if (const auto reason = pulse(started_ - running_.size()))
        running_.front()->give_up(reason->kind, reason->text);
    }
  }

 private:
  void admit(std::size_t count) {
    for (; count > 0 && started_ < launch_.shape.blocks() && running_.size() < most_resident(launch_.shape);
         --count) {
      running_.push_back(&blocks_.emplace_back(launch_, blocks_.size()));
      running_.back()->start(started_++);
      launch_.loop_watch.restart(launch_.instructions);
    }
  }

  /// Returns whether all are waiting for a change in memory.
  bool give_turns() {
    bool all_poll = true;
    for (Block*& block : running_) {
      const Warp::State state = block->run();
      all_poll = all_poll && state == Warp::State::polling;
      if (state != Warp::State::finished) continue;
      launch_.loop_watch.restart(launch_.instructions);
      if (started_ < launch_.shape.blocks()) {
        block->start(started_++);
      } else {
        block = nullptr;
      }
    }
    std::erase(running_, nullptr);
    return all_poll;
  }

  LaunchContext& launch_;
  std::deque<Block> blocks_;
  std::vector<Block*> running_;
  std::uint64_t started_ = 0;
};

}  // namespace

Ending run_grid(LaunchContext& launch, const Pulse& pulse) try {
  Grid(launch).run(pulse);
  return Ending::finished;
} catch (const EarlyEnd& early) {
  return early.ending;
}

}  // namespace gx::sim
