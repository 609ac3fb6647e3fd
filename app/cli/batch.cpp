#include "app/cli/batch.h"

#include <fmt/format.h>

#include "app/cli/terminal.h"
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

}  // namespace

Records Batch::run(Campaign campaign) {
  Records records;
  const Setup* setup = nullptr;
  ProgressLine progress;
  try {
    while (!campaign.finished()) {
      progress.show(campaign.progress().text());
      const Outcome outcome = campaign.step({.stop = stop_token()});
      progress.clear();
      if (outcome.record) {
        records.push_back(outcome.record);
        for (GrowingCsv& file : files_) file.add(outcome.record);
      } else {
        omissions_.push_back(outcome.omission);
      }
      print(outcome, std::exchange(setup, outcome.setup) != outcome.setup);
      device_failed_ = device_failed_ || outcome.device_failed;
    }
  } catch (const Stopped&) {
    progress.clear();
    say(stderr, fmt::format("Interrupted after {} of {} points, which are kept.", campaign.progress().done,
                            campaign.progress().total));
  }
  records_.insert(records_.end(), records.begin(), records.end());
  return records;
}

void Batch::finish_files(Destinations& destinations) const {
  for (const GrowingCsv& file : files_) destinations.attempt([&] { file.finish(); });
}

void Batch::print(const Outcome& outcome, bool first_of_setup) {
  const ui::Omission& omission = outcome.omission;
  if (first_of_setup)
    say(table_,
        outcome.setup->problem->title() + (omission.point.empty() ? "" : " (" + omission.point + ")"));
  if (const SharedRecord& record = outcome.record) {
    return say(table_, fmt::format("  {:<9} {:<17} {}", record->device.id, record->kernel.name,
                                   trimmed(speed_text(*record))));
  }
  say(stderr, fmt::format("  {} {}: {}", omission.kernel, outcome.device_failed ? "failed" : "was skipped",
                          omission.reason));
}

ExitStatus Batch::status() const {
  if (std::ranges::any_of(records_, [](const SharedRecord& record) { return !record->verdict.passed; }))
    return check_failed;
  if (device_failed_) return device_failed;
  if (stop_token().stop_requested()) return interrupted;
  return records_.empty() ? bad_input : done;
}

}  // namespace gx::app
