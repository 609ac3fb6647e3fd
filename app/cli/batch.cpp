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

Records Batch::run(Engine& engine, Measure request, const Listener& hear) {
  Records records;
  std::optional<std::size_t> problem;
  Progress progress;
  ProgressLine line;
  const Listener take = listener_of(
      [&](const Progress& now) {
        progress = now;
        if (now.done < now.total) line.show(now.text());
      },
      [&](const Outcome& outcome) {
        line.clear();
        if (outcome.record) {
          records.push_back(outcome.record);
          for (GrowingCsv& file : files_) file.add(outcome.record);
        } else {
          omissions_.push_back(outcome.omission);
          device_failed_ = device_failed_ || outcome.omission.cause.is_the_devices();
          code_refused_ = code_refused_ || !outcome.omission.cause.findings.empty();
        }
        print(outcome, std::exchange(problem, outcome.problem) != outcome.problem);
      });
  request.patient = true;
  try {
    const auto hear_both = [&](const Reply& reply) {
      hear(reply);
      take(reply);
    };
    engine.serve(std::move(request), hear_both, stop_token());
  } catch (const Stopped&) {
    line.clear();
    say(stderr,
        fmt::format("Interrupted after {} of {} points, which are kept.", progress.done, progress.total));
  } catch (const LinkLost& loss) {
    line.clear();
    say(stderr, std::string("gpu-explorer: ") + loss.what());
    if (!records.empty())
      say(stderr,
          fmt::format("{} of {} points were measured, and are kept.", records.size(), progress.total));
    device_failed_ = has_lost_link_ = true;
  }
  records_.insert(records_.end(), records.begin(), records.end());
  return records;
}

void Batch::finish_files(Destinations& destinations) const {
  for (const GrowingCsv& file : files_) destinations.attempt([&] { file.finish(); });
}

void Batch::print(const Outcome& outcome, bool first_of_setup) {
  const Omission& omission = outcome.omission;
  if (first_of_setup)
    say(table_, outcome.title + (omission.point.empty() ? "" : " (" + omission.point + ")"));
  if (const SharedRecord& record = outcome.record) {
    return say(table_, fmt::format("  {:<9} {:<17} {}", record->device.id, record->kernel.name,
                                   trimmed(speed_text(*record))));
  }
  say(stderr,
      fmt::format("  {} {}: {}", omission.kernel, omission.cause.is_the_devices() ? "failed" : "was skipped",
                  omission.cause.message));
}

ExitStatus Batch::status() const {
  if (std::ranges::any_of(records_, [](const SharedRecord& record) { return !record->verdict.passed; }))
    return check_failed;
  if (device_failed_) return device_failed;
  if (stop_token().stop_requested()) return interrupted;
  return records_.empty() || code_refused_ ? bad_input : done;
}

}  // namespace gx::app
