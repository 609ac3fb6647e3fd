#include "compute/engine/speed_goal.h"

#include <fmt/format.h>

#include "compute/core/text.h"
#include "compute/engine/campaign.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/users/starter.h"

namespace gx {
namespace {

Settings settings_of(const Exercise::Goal& goal) {
  return parse_settings({goal.race.begin() + 1, goal.race.end()});
}

Outcome measure(Executor& executor, const Measure& request, const RunOptions& options) {
  Campaign campaign(executor, request, [](const Reply&) {});
  return campaign.step(options);
}

}  // namespace

void require_race(const Exercise::Goal& goal) try {
  const Experiment& experiment = find_experiment(all_experiments(), goal.race.front());
  contract_of(experiment);
  make_setup(experiment, settings_of(goal));
} catch (const InputError& error) {
  throw InputError(fmt::format("the exercise's goal `{}`: {}", goal.text, error.what()));
}

Graded::Check race_library(Executor& executor, const Exercise::Goal& goal, const Program& hand_in,
                           const DeviceId& device, const RunOptions& options) {
  Measure request{goal.race.front(), settings_of(goal), {device}, {KernelChoice::Role::library}};
  request.needs_every_kernel = true;
  const Outcome library = measure(executor, request, options);
  if (!library.record) library.omission.cause.raise();

  request.kernels = {hand_in.title()};
  request.sources = {hand_in};
  Outcome own;
  try {
    own = measure(executor, request, options);
  } catch (const InputError& refusal) {
    own.omission.cause.message = refusal.what();
  }
  if (!own.record) return {goal.text, false, own.omission.cause.message};
  if (!own.record->verdict.passed) return {goal.text, false, own.record->verdict.summary()};
  const double percent = 100 * library.record->timing.kernel.median_ms / own.record->timing.kernel.median_ms;
  const bool is_met = percent >= std::stod(goal.bound);
  return {goal.text, is_met,
          fmt::format("it takes {} and {} takes {}, so it has {:.0f}% of that speed{}",
                      own.record->time_text(), library.record->kernel.name, library.record->time_text(),
                      std::floor(percent), is_met || goal.advice.empty() ? "" : ". " + goal.advice)};
}

}  // namespace gx
