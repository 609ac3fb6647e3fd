#include "ui/session/record_set.h"

#include <QHashFunctions>

#include <unordered_map>
#include <unordered_set>

namespace gx::ui {
namespace {

std::size_t hash_of(const std::string& text) { return std::hash<std::string>()(text); }

}  // namespace

RecordSet::Hashes::Hashes(const Record& record)
    : problem(hash_of(record.problem_key())),
      point(qHashMulti(problem, hash_of(record.kernel.name), hash_of(record.device.id.text()),
                       record.device.id.is_remote() ? hash_of(record.device.name) : 0,
                       static_cast<int>(record.timing.cache))),
      measurement(qHashMulti(point, record.time.time_since_epoch().count(), record.timing.kernel.median_ms)) {
}

RecordSet::RecordSet(Records records) {
  std::vector<Hashes> hashes;
  hashes.reserve(records.size());
  for (const SharedRecord& record : records) hashes.emplace_back(*record);
  *this = holding({std::move(records), std::move(hashes)});
}

RecordSet RecordSet::holding(Contents contents) {
  RecordSet set;
  if (!contents.records.empty()) set.contents_ = std::make_shared<const Contents>(std::move(contents));
  return set;
}

const RecordSet::Contents& RecordSet::contents() const {
  static const Contents none;
  return empty() ? none : *contents_;
}

Records RecordSet::latest_of(const std::string& problem_key) const {
  return latest_at([&hashes = contents().hashes, problem = hash_of(problem_key)](std::size_t i) {
    return hashes[i].problem == problem;
  });
}

Records RecordSet::latest_where(const std::function<bool(const Record&)>& wanted) const {
  return latest_at([&](std::size_t i) { return wanted(*records()[i]); });
}

Records RecordSet::latest_at(const std::function<bool(std::size_t)>& wanted) const {
  const auto& [records, hashes] = contents();
  Records latest;
  std::unordered_map<std::size_t, std::size_t> places;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (!wanted(i)) continue;
    const auto [place, added] = places.try_emplace(hashes[i].point, latest.size());
    (added ? latest.emplace_back() : latest[place->second]) = records[i];
  }
  return latest;
}

RecordSet RecordSet::with(SharedRecord record) const {
  Contents longer = contents();
  longer.hashes.emplace_back(*record);
  longer.records.push_back(std::move(record));
  return holding(std::move(longer));
}

RecordSet RecordSet::joined(const RecordSet& other) const {
  if (empty()) return other;
  if (other.empty() || other == *this) return *this;
  std::unordered_set<std::size_t> known;
  for (const Hashes& each : contents_->hashes) known.insert(each.measurement);
  Contents both = *contents_;
  const auto& [records, hashes] = *other.contents_;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (known.contains(hashes[i].measurement)) continue;
    both.records.push_back(records[i]);
    both.hashes.push_back(hashes[i]);
  }
  return holding(std::move(both));
}

bool RecordSet::includes(const RecordSet& other) const {
  return joined(other).records().size() == records().size();
}

void join(Timings& timings, const Timings& more) {
  for (const auto& [path, set] : more) timings[path] = timings[path].joined(set);
}

}  // namespace gx::ui
