#include "app/cli/batch.h"

#include <fmt/format.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::app {
namespace {

std::string speed_text(const Record& record) {
  if (!record.verdict.passed) return record.verdict.summary();
  const auto share = record.share_of_copy();
  return fmt::format("{:<16} {:<18} {}", record.time_text(), record.headline_rate(),
                     share ? format_share(*share) + " of copy bandwidth" : "");
}

}  // namespace

std::vector<Record> Batch::measure(const Setup& setup, const std::vector<Target>& targets,
                                   const std::string& heading) {
  fmt::print(table_, "{}{}\n", setup.problem->title(), heading.empty() ? "" : " (" + heading + ")");
  std::vector<Record> records;
  for (const Target& target : targets) {
    std::fflush(table_);
    try {
      const Record& record =
          records.emplace_back(engine_.run(setup, target, {.measure = true, .cache = cache_}).record);
      fmt::print(table_, "  {:<9} {:<17} {}\n", record.device.id, record.kernel.name,
                 trimmed(speed_text(record)));
    } catch (const Unsupported& reason) {
      fmt::print(stderr, "  {} was skipped: {}\n", target.name(), reason.what());
    } catch (const DeviceError& error) {
      fmt::print(stderr, "  {} failed: {}\n", target.name(), error.what());
      device_failed_ = true;
    }
  }
  records_.insert(records_.end(), records.begin(), records.end());
  return records;
}

ExitStatus Batch::status() const {
  if (std::ranges::any_of(records_, [](const Record& record) { return !record.verdict.passed; }))
    return check_failed;
  if (device_failed_) return device_failed;
  return records_.empty() ? bad_input : done;
}

}  // namespace gx::app
