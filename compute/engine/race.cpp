#include "compute/engine/race.h"

#include "compute/core/errors.h"
#include "compute/engine/forecast.h"

namespace gx {
namespace {

/// Work that is quick for the slowest rung on the weakest GPU.
constexpr double first_heat_work = 0x1p24;
/// This much fills any GPU and passes its caches. More would only take longer to make and to check.
constexpr double most_bytes = 0x1p28;
/// A heat whose leader takes this long is the last.
constexpr double long_heat_ms = 5;
/// A rung stays in while it takes under twice the leader's time and this much more. In an early heat, one
/// with large tiles has yet to fill the device. In the last, a single run includes the host's time for
/// launching.
constexpr double early_slack_ms = 1;
constexpr double last_slack_ms = 0.02;

/// Each has about eight times the work of the one before. None, if the problem has no small enough version.
std::vector<Setup> heats_for(const Setup& setup) {
  std::vector<Setup> sizes = smaller_setups(setup);
  sizes.insert(sizes.begin(), setup);
  std::vector<Setup> heats;
  for (const Setup& size : sizes) {
    const bool is_due =
        heats.empty() ? size.problem->cost().bytes <= most_bytes : 6 * work_of(size) < work_of(heats.front());
    if (!is_due) continue;
    heats.insert(heats.begin(), size);
    if (work_of(size) <= first_heat_work) return heats;
  }
  return {};
}

bool clearly_beats(const Statistics& time, const Statistics& other) {
  return !within_noise(time, other) && 1.04 * time.median_ms < other.median_ms;
}

}  // namespace

RungRace::RungRace(Executor& executor, const Setup& setup, const Target& top, Cache cache)
    : executor_(executor), top_(top), winner_(top), cache_(cache), memory_(executor, setup, top) {
  if (memory_.rungs().size() < 2) return;
  if (const auto known = memory_.recall(cache)) {
    winner_ = *known;
    return;
  }
  heats_ = heats_for(setup);
  if (heats_.empty()) return;
  for (const Target& rung : memory_.rungs()) entrants_.push_back({rung});
}

void RungRace::step(RunOptions options) {
  const DeviceInfo& device = top_.device->info();
  if (const auto announce = std::exchange(options.progress, {}))
    announce("Finding the fastest kernel on " + device.id.text());
  options.measure = round_ != Round::heat;
  options.cache = cache_;
  Entrant& entrant = entrants_.at(next_);
  const Setup& heat = heats_[heat_];
  entrant.time = {};
  try {
    if (entrant.target.kernel->info.refusal(*heat.problem, device).empty()) {
      const Record record = executor_.run(heat, entrant.target, options).record;
      entrant.time = record.timing.kernel;
      entrant.is_out = !record.verdict.passed;
    }
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception&) {
    entrant.is_out = true;  // if all are, the top rung's own run tells why
  }
  if (++next_ < entrants_.size()) return;
  next_ = 0;
  std::erase_if(entrants_, [](const Entrant& each) { return each.is_out; });
  round_ == Round::heat ? end_heat() : end_final();
}

const RungRace::Entrant* RungRace::leader() const {
  const Entrant* fastest = nullptr;
  for (const Entrant& each : entrants_) {
    if (each.time.samples > 0 && (fastest == nullptr || each.time.median_ms < fastest->time.median_ms))
      fastest = &each;
  }
  return fastest;
}

void RungRace::end_heat() {
  const double leading_ms = leader() == nullptr ? 0 : leader()->time.median_ms;
  const bool is_last = heat_ + 1 == heats_.size() || leading_ms > long_heat_ms;
  std::erase_if(entrants_, [&](const Entrant& each) {
    return !is_top(each) && each.time.median_ms > 2 * leading_ms + (is_last ? last_slack_ms : early_slack_ms);
  });
  if (entrants_.size() == 1 && is_top(entrants_.front())) return declare(top_);
  if (is_last) {
    round_ = Round::final;
  } else {
    ++heat_;
  }
}

void RungRace::end_final() {
  if (leader() == nullptr) return entrants_.clear();
  const Entrant fastest = *leader();
  const Entrant first = entrants_.front();
  if (!is_top(first)) {
    // What put the top rung out may pass, as a lack of memory does, so this is not remembered.
    winner_ = fastest.target;
    return entrants_.clear();
  }
  if (!clearly_beats(fastest.time, first.time)) return declare(top_);
  if (round_ == Round::rematch) return declare(fastest.target);
  // Another program, or a clock that was still rising, may have slowed the top rung just then.
  round_ = Round::rematch;
  entrants_ = {first, fastest};
}

void RungRace::declare(const Target& winner) {
  winner_ = winner;
  memory_.remember(cache_, winner);
  entrants_.clear();
}

}  // namespace gx
