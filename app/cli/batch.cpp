#include "app/cli/batch.h"

#include <fmt/format.h>
#include <unistd.h>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx::app {
namespace {

std::string speed_text(const Record& record) {
  if (!record.verdict.passed) return record.verdict.summary();
  const auto share = record.share_of_copy();
  return fmt::format("{:<16} {:<18} {}{}", record.time_text(), record.headline_rate(),
                     share ? format_share(*share) + " of copy bandwidth" : "",
                     record.doubts().empty() ? "" : " (" + record.doubts() + ")");
}

/// On a terminal, a line that the next one replaces.
void show_status(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\033[K{}", text);
}

}  // namespace

Records Batch::run(Campaign campaign) {
  Records records;
  const Setup* setup = nullptr;
  try {
    while (!campaign.finished()) {
      std::fflush(table_);
      show_status(campaign.progress().text());
      const Outcome outcome = campaign.step({.stop = stop_token()});
      show_status({});
      print(outcome, std::exchange(setup, outcome.setup) != outcome.setup);
      if (outcome.record) records.push_back(outcome.record);
      device_failed_ = device_failed_ || outcome.device_failed;
    }
  } catch (const Stopped&) {
    show_status({});
    fmt::print(stderr, "Interrupted after {} of {} points, which are kept.\n", campaign.progress().done,
               campaign.progress().total);
  }
  records_.insert(records_.end(), records.begin(), records.end());
  return records;
}

void Batch::print(const Outcome& outcome, bool first_of_setup) {
  const ui::Omission& omission = outcome.omission;
  if (first_of_setup)
    fmt::print(table_, "{}{}\n", outcome.setup->problem->title(),
               omission.point.empty() ? "" : " (" + omission.point + ")");
  if (const SharedRecord& record = outcome.record) {
    fmt::print(table_, "  {:<9} {:<17} {}\n", record->device.id, record->kernel.name,
               trimmed(speed_text(*record)));
    return;
  }
  std::fflush(table_);
  fmt::print(stderr, "  {} {}: {}\n", omission.kernel, outcome.device_failed ? "failed" : "was skipped",
             omission.reason);
}

ExitStatus Batch::status() const {
  if (std::ranges::any_of(records_, [](const SharedRecord& record) { return !record->verdict.passed; }))
    return check_failed;
  if (device_failed_) return device_failed;
  if (stop_token().stop_requested()) return interrupted;
  return records_.empty() ? bad_input : done;
}

}  // namespace gx::app
