#include "app/cli/comparison.h"

namespace gx::app {
namespace {

std::string key_of(const Record& record) {
  return record.problem_key() + '\n' + record.kernel.name + '\n' + record.device.id.text() + '\n' +
         name_of(record.timing.cache);
}

}  // namespace

Change::Kind Change::kind() const {
  if (!before || !after) return before ? Kind::only_old : Kind::only_new;
  if (!after->verdict.passed) return before->verdict.passed ? Kind::now_fails : Kind::still_fails;
  if (!before->verdict.passed) return Kind::now_passes;
  if (within_noise(before->timing.kernel, after->timing.kernel)) return Kind::within_noise;
  return ratio() > 1 ? Kind::slower : Kind::faster;
}

std::optional<double> Change::ratio() const {
  if (!before || !after || !before->verdict.passed || !after->verdict.passed) return std::nullopt;
  return after->timing.kernel.median_ms / before->timing.kernel.median_ms;
}

bool Change::is_regression(std::optional<double> margin) const {
  constexpr double rounding = 1e-9;  // 105 over 100 is not beyond 5%
  return kind() == Kind::now_fails || (margin && kind() == Kind::slower && ratio() > 1 + *margin + rounding);
}

std::string name_of(Change::Kind kind) {
  constexpr std::array names{"slower",     "faster",      "within-noise", "now-fails",
                             "now-passes", "still-fails", "only-old",     "only-new"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<Change> pair_rows(const Records& before, const Records& after) {
  std::multimap<std::string, std::size_t> waiting;
  for (std::size_t row = 0; row < before.size(); ++row) waiting.emplace(key_of(*before[row]), row);
  Records unpaired = before;
  std::vector<Change> changes;
  for (const SharedRecord& record : after) {
    Change& change = changes.emplace_back(Change{nullptr, record});
    const std::string key = key_of(*record);
    const auto partner = waiting.lower_bound(key);
    if (partner == waiting.end() || partner->first != key) continue;
    change.before = std::exchange(unpaired[partner->second], nullptr);
    waiting.erase(partner);
  }
  for (const SharedRecord& record : unpaired) {
    if (record) changes.push_back({record, nullptr});
  }
  return changes;
}

}  // namespace gx::app
