#include "compute/simulator/observers/suspects.h"

#include <fmt/format.h>

#include "compute/core/text.h"

namespace gx::sim {

using Kind = Finding::Kind;

void Suspects::clear_if(const std::function<bool(const Suspect&)>& is_innocent) {
  std::erase_if(cases_, [&](const Case& each) { return is_innocent(each.suspect); });
  indices_.clear();
}

bool Suspects::is_same_bug(const Case& a, const Case& b) {
  const auto is_on = [&](PlaceId place) {
    return place != 0 && (place == b.suspect.place || place == b.suspect.other);
  };
  const std::string& subject = a.explanation.subject;
  // One missing guard sends the same threads outside several allocations.
  const bool both_overrun = a.suspect.kind == Kind::out_of_bounds && b.suspect.kind == Kind::out_of_bounds &&
                            a.suspect.other != 0 && b.suspect.other != 0;
  if (both_overrun && std::ranges::any_of(a.lanes, [&](const auto& warp) {
        return b.lanes.contains(warp.first) && (b.lanes.at(warp.first) & warp.second) != 0;
      }))
    return true;
  return a.suspect.kind == b.suspect.kind && a.suspect.severity == b.suspect.severity &&
         (is_on(a.suspect.place) || is_on(a.suspect.other) ||
          (!subject.empty() && subject == b.explanation.subject));
}

/// A missing barrier also lets a thread read what is not written yet, a wrong index also treads on another
/// thread's cell, and so on.
bool Suspects::follows_from(const Case& effect, const Case& cause) {
  const Kind kind = effect.suspect.kind;
  const bool is_symptom = kind == Kind::race || kind == Kind::uninitialised;
  const bool is_warning = effect.suspect.severity == Finding::Severity::warning;
  const bool has_same_subject = effect.explanation.subject == cause.explanation.subject;
  if (cause.suspect.severity != Finding::Severity::error) return false;
  if (cause.suspect.kind == kind) return is_warning && has_same_subject;
  switch (cause.suspect.kind) {
    case Kind::barrier:
      return is_symptom;
    case Kind::out_of_bounds:
      return (is_symptom && has_same_subject) || kind == Kind::arithmetic;
    case Kind::race:
      return kind == Kind::uninitialised && has_same_subject;
    case Kind::uninitialised:
      return kind == Kind::arithmetic;
    default:
      return false;
  }
}

std::vector<Finding> Suspects::findings(const std::vector<Place>& places, const std::string& kernel) const {
  std::vector<std::vector<const Case*>> bugs;
  for (const Case& each : cases_) {
    if (std::ranges::any_of(cases_, [&](const Case& cause) { return follows_from(each, cause); })) continue;
    const auto bug = std::ranges::find_if(bugs, [&](const auto& known) {
      return std::ranges::any_of(known, [&](const Case* other) { return is_same_bug(each, *other); });
    });
    (bug == bugs.end() ? bugs.emplace_back() : *bug).push_back(&each);
  }

  std::vector<Finding> findings;
  for (const auto& bug : bugs) {
    const auto telling = std::ranges::max_element(bug, {}, [](const Case* each) {
      return std::pair(each->suspect.collides, each->suspect.spans_warps);
    });
    const auto& [suspect, explanation, thread, ignored] = **telling;
    std::unordered_map<std::uint64_t, Mask> met;
    double threads = 0;
    for (const Case* each : bug) {
      for (const auto& [warp, lanes] : each->lanes)
        threads += std::popcount(lanes & ~met[warp]), met[warp] |= lanes;
    }
    std::string message = shape_.name(thread) + " " + explanation.text;
    message[0] = 'T';
    // The other kinds end a launch at once, or name only the first threads to wait.
    const bool is_tallied = suspect.kind == Kind::race || suspect.kind == Kind::out_of_bounds ||
                            suspect.kind == Kind::uninitialised;
    if (threads > 1 && is_tallied)
      message += fmt::format(" In all, {} meet this.", counted(threads, "thread"));
    const bool has_other = suspect.other != 0 || suspect.kind == Kind::race;
    findings.push_back(
        {suspect.kind, suspect.severity, places[suspect.place],
         has_other ? std::optional(places[suspect.other]) : std::nullopt, kernel, message,
         Culprit{{0, static_cast<std::int64_t>(thread.block)}, static_cast<int>(thread.thread)},
         explanation.race});
  }
  return findings;
}

}  // namespace gx::sim
