#include "compute/simulator/observers/races.h"

#include <fmt/format.h>

namespace gx::sim {
namespace {

constexpr std::size_t most_history_bytes = std::size_t{400} << 20;

/// 0 for one thread, then 1 within a warp, 2 within a block, and 3 beyond.
int distance(const Touch& a, const Touch& b) {
  return static_cast<int>(a.thread != b.thread) + static_cast<int>(a.warp() != b.warp()) +
         static_cast<int>(a.block() != b.block());
}

}  // namespace

/// One lane's part of an access.
struct Races::Use {
  const Warp& warp;
  const Access& access;
  History& history;
  const Ordering::Horizon& horizon;
  Op op;
  bool is_shared;
  int lane;
  Touch touch;

  [[nodiscard]] const Touch& last(History::Layer layer) const {
    return history.get(layer, history.cell_at(access.offset(lane)));
  }
  /// It writes a cell that was last read on this line, as `+=` does.
  [[nodiscard]] bool updates() const { return last(History::reader).place == touch.place; }
  [[nodiscard]] bool rewrites() const {
    return op == Op::store && !is_shared && (access.unchanged & only(lane)) != 0 &&
           last(History::reader).time != 0 &&
           (last(History::writer).time == 0 || last(History::writer).is_rewrite);
  }

  [[nodiscard]] bool refills() const {
    return op == Op::store && last(History::writer).place == touch.place &&
           last(History::writer).block() == touch.block();
  }
};

void Races::check(const Warp& warp, const Access& access) {
  const Instruction& instruction = access.instruction;
  History& history = histories_[&access.region];
  history_bytes_ -= history.bytes();
  const int cells = history.prepare_for(instruction.bytes());
  const bool is_flag = instruction.is_volatile || instruction.op == Op::atomic;
  Use use{warp,
          access,
          history,
          ordering.horizon(warp),
          instruction.op,
          access.region.kind == Region::Kind::shared,
          0,
          ordering.touch(warp, 0, is_flag)};
  const std::uint32_t first_thread = use.touch.thread;
  for_lanes(access.lanes, [&](int lane) {
    use.lane = lane;
    use.touch.thread = first_thread + lane;
    use.touch.is_rewrite = use.rewrites();
    use.touch.is_refill = use.refills();
    const std::size_t first = history.cell_at(access.offset(lane));
    for (int i = 0; i < cells; ++i) check_cell(use, first + i);
  });
  if (is_flag && instruction.op != Op::store) ordering.acquired(warp);
  history_bytes_ += history.bytes();
  if (history_bytes_ > most_history_bytes) histories_.clear(), history_bytes_ = 0, has_forgotten_ = true;
}

inline void Races::check_cell(const Use& use, std::size_t cell) {
  if (use.op != Op::load) {
    for (const History::Layer layer : {History::reader, History::far_reader}) {
      const Touch& read = use.history.get(layer, cell);
      if (use.op == Op::atomic && read.thread == use.touch.thread && read.time >= use.horizon.barrier &&
          read.time != 0)
        peeks_.insert(read.place);
    }
  }
  compare(use, History::writer, cell);
  if (use.op != Op::load) compare(use, History::reader, cell), compare(use, History::far_reader, cell);
  if (use.op != Op::atomic) compare(use, History::updater, cell), compare(use, History::far_updater, cell);
  if (use.op == Op::store) use.history.set(History::writer, cell, use.touch);
  if (use.op == Op::load) remember(use, History::reader, History::far_reader, cell);
  if (use.op == Op::atomic) remember(use, History::updater, History::far_updater, cell);
}

inline void Races::compare(const Use& use, History::Layer layer, std::size_t cell) {
  const Touch& earlier = use.history.get(layer, cell);
  if (!ordering.is_before(earlier, use.touch, use.horizon, use.is_shared))
    report(use, earlier,
           layer == History::writer    ? Op::store
           : layer >= History::updater ? Op::atomic
                                       : Op::load);
}

inline void Races::remember(const Use& use, History::Layer latest, History::Layer far,
                            std::size_t cell) const {
  const auto is_past = [&](const Touch& touch) {
    return ordering.is_before(touch, use.touch, use.horizon, use.is_shared);
  };
  if (const Touch before = use.history.get(latest, cell); !is_past(before)) {
    const Touch& kept = use.history.get(far, cell);
    if (distance(before, use.touch) > distance(kept, use.touch) || is_past(kept))
      use.history.set(far, cell, before);
  }
  use.history.set(latest, cell, use.touch);
}

void Races::report(const Use& use, const Touch& earlier, Op earlier_op) {
  const bool both_store = use.op == Op::store && earlier_op == Op::store;
  const bool is_harmless = both_store ? (use.access.unchanged & only(use.lane)) != 0 && !use.updates()
                                      : earlier.is_rewrite || use.touch.is_rewrite;
  Suspect suspect{.kind = Finding::Kind::race,
                  .severity = is_harmless ? Finding::Severity::warning : Finding::Severity::error,
                  .place = use.touch.place,
                  .other = earlier.place,
                  .collides = both_store && earlier.place == use.touch.place,
                  .spans_warps = earlier.warp() != use.touch.warp()};
  const bool has_load = use.op == Op::load || earlier_op == Op::load;
  const bool has_atomic = use.op == Op::atomic || earlier_op == Op::atomic;
  if (earlier.is_volatile && use.touch.is_volatile) {
    suspect.doubt = Suspect::Doubt::flag;
  } else if (has_load && has_atomic) {
    suspect.doubt = Suspect::Doubt::peek;
  }
  suspect.read = use.op == Op::load || (!has_load && use.op == Op::atomic) ? use.touch.place : earlier.place;
  suspects_.add(suspect, use.warp, only(use.lane),
                [&] { return explain(use, earlier, earlier_op, suspect); });
}

const char* Races::advice(const Use& use, const Touch& earlier, Op earlier_op, const Suspect& race) const {
  const int apart = distance(earlier, use.touch);
  if (race.severity == Finding::Severity::warning)
    return race.collides && apart == 3 ? "That is harmless only because the value stays the same. If each "
                                         "block should have cells of its own, the index needs blockIdx."
                                       : "That is harmless only because the value stays the same.";
  if (earlier.time < use.horizon.acquired && !use.touch.is_volatile && (apart == 3 || !polled_.empty()))
    return "If a lock or a flag is meant to, call __threadfence() before releasing it. An atomic alone does "
           "not hand over other data.";
  if (race.collides && use.updates())
    return "Each builds on an old value, so updates are lost. Use an atomic, such as atomicAdd, or if each "
           "should have a cell of its own, check the index.";
  if (race.collides)
    return "Give each thread a cell of its own: check that the index tells blocks apart, as well as threads.";
  if (apart == 3)
    return "Blocks cannot wait for each other. Write the results to a second array, split the work into two "
           "launches, or use an atomic.";
  if (apart == 1 && race.doubt == Suspect::Doubt::flag)
    return "Since Volta, `volatile` does not keep a warp's lanes in step. Use __shfl_down_sync, or put "
           "__syncwarp() between each read and each write.";
  if (race.place == race.other)
    return "Read into a variable, wait, write, and wait again. Wait with __syncthreads(), or with "
           "__syncwarp() if only one warp is at work. Or write the results to a second array.";
  if (earlier_op == Op::load ? use.touch.is_refill : use.op == Op::load && earlier.is_refill)
    return "The write comes from the loop's next turn, and may come too soon. Put another __syncthreads() "
           "after the read.";
  if (apart == 2) return "Put __syncthreads() between the two, where every thread of the block reaches it.";
  return "Even the lanes of a warp may drift apart: put __syncthreads() between the two, or __syncwarp() if "
         "only one warp is concerned.";
}

Explanation Races::explain(const Use& use, const Touch& earlier, Op earlier_op, const Suspect& race) const {
  const Address address = use.access.addresses[use.lane];
  const Named named = names_.of(use.access.region, address);
  const auto verb = [](Op op) {
    return op == Op::load ? "reads" : op == Op::store ? "writes" : "uses an atomic on";
  };
  const std::string line =
      race.place == race.other ? "the same line" : fmt::format("line {}", places_[earlier.place].line);
  const std::string cell = named.element(address, use.access.instruction.bytes());
  const Culprit other{{0, earlier.block()}, static_cast<int>(earlier.thread % 1024)};
  return {
      named.name,
      fmt::format("{} {}, which {} {} on {}, and nothing makes either wait for the other. {}", verb(use.op),
                  cell, shape_.name({earlier.block(), earlier.thread % 1024}, use.warp.block().index),
                  verb(earlier_op), line, advice(use, earlier, earlier_op, race)),
      Race{cell, address, use_of(use.op), use_of(earlier_op), other}};
}

bool Races::excuses(const Suspect& suspect) const {
  if (suspect.kind != Finding::Kind::race || suspect.doubt == Suspect::Doubt::none) return false;
  return peeks_.contains(suspect.read) ||
         (suspect.doubt == Suspect::Doubt::flag && (ordering.has_fences() || polled_.contains(suspect.read)));
}

}  // namespace gx::sim
