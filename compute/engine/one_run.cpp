#include "compute/engine/one_run.h"

#include "compute/engine/winners.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/labs/plans.h"
#include "compute/users/constants.h"

namespace gx {
namespace {

Target choose_target(Executor& executor, const Run& request, const Setup& setup) {
  Target target = executor.target(setup, request.device, request.kernel, request.sources);
  if (target.own) return target;
  if (request.kernel == KernelChoice::Role::tuned) {
    // A single run never waits for a race.
    const Winners winners(executor, setup, target);
    target = winners.recall(Cache::hot).value_or(winners.recall(Cache::cold).value_or(target));
  }
  if (request.wants_trace && (request.kernel == KernelChoice() || !target.kernel->info.traces)) {
    const auto ladder = executor.machine().ladder(request.experiment, *target.device);
    const auto tracing = std::ranges::find_if(ladder, &KernelInfo::traces);
    target = executor.target(setup, request.device, tracing == ladder.end() ? "" : tracing->name);
  }
  if (request.takes_stand_in && !target.kernel->info.refusal(*setup.problem, target.device->info()).empty())
    return executor.target(setup, request.device, {});
  return target;
}

Variant run_variant(Executor& executor, const Run& request, const Result& main, const Variation& variation,
                    const RunOptions& options) try {
  const Setup setup = make_setup(*main.setup.experiment, varied(request.settings, variation));
  Result result = executor.run(
      setup, executor.target(setup, main.record.device.id, variation.kernel, request.sources), options);
  if (!main.extras.plan.empty() && main.variants.size() >= main.extras.variants.size())
    result.arrays.clear();  // a plan may make hundreds
  return {variation, std::make_shared<const Result>(std::move(result))};
} catch (const InputError& refusal) {
  return {variation, nullptr, refusal.what()};
}

/// The nearest of our kernels below that takes the problem, or else above. Below a user's lies our first.
std::string usual_rival(const Result& result) {
  std::vector<std::string> names;
  for (const KernelInfo& kernel : result.ladder) {
    if (!kernel.users_source && kernel.refusal(*result.setup.problem, result.record.device).empty())
      names.push_back(kernel.name);
  }
  const auto own = std::ranges::find(names, result.record.kernel.name);
  if (own == names.end()) return names.empty() ? "" : names.front();
  return own == names.begin() ? names.at(names.size() > 1 ? 1 : 0) : *(own - 1);
}

}  // namespace

Settings varied(const Settings& settings, const Variation& variation) {
  Settings changed = variation.changes;
  changed.insert(settings.begin(), settings.end());
  std::erase_if(changed, [](const auto& setting) { return setting.second.empty(); });
  return changed;
}

void run_once(Executor& executor, const Run& request, const Listener& hear, RunOptions options) {
  const Experiment& experiment =
      with_constants(find_experiment(all_experiments(), request.experiment), request.sources);
  const Setup asked = make_setup(experiment, request.settings);
  const Target target = choose_target(executor, request, asked);
  const Setup setup = target.suited(asked);
  hear(Settled{setup});

  const Extras extras = request.extras.value_or(Extras());
  options.with_drift = extras.drift;
  RunOptions for_variants = options;
  for_variants.measure = extras.measured;
  for_variants.cache = Cache::hot;
  options.for_views = request.extras.has_value();
  if (!request.patient) options.patience_ms = usual_patience_ms;
  options.focus = request.focus;
  Result result = executor.run(setup, target, options);
  if (const auto focus =
          request.follows_errors && result.simulation ? result.simulation->better_focus() : std::nullopt) {
    options.focus = focus;
    result = executor.run(setup, target, options);
  }
  result.extras = extras;
  result.ladder = executor.ladder(experiment, *target.device, request.sources);

  if (extras.rival) {
    for_variants.focus = Focus();
    const bool is_known = std::ranges::count(result.ladder, request.rival, &KernelInfo::name) > 0;
    result.variants.push_back(run_variant(
        executor, request, result, {{}, is_known ? request.rival : usual_rival(result)}, for_variants));
  }
  for (const Settings& changes : extras.variants)
    result.variants.push_back(run_variant(executor, request, result, {changes}, for_variants));
  result.complete = false;
  while (const auto variation = next_variant(result)) {
    hear(std::make_shared<const Result>(result));
    result.variants.push_back(run_variant(executor, request, result, *variation, for_variants));
  }
  result.complete = true;
  hear(std::make_shared<const Result>(std::move(result)));
}

}  // namespace gx
