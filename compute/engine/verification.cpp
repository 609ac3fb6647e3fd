#include "compute/engine/verification.h"

#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/users/constants.h"
#include "compute/users/starter.h"
#include "compute/users/user_kernel.h"

namespace gx {
namespace {

/// By its size and not by the clock, so that every machine checks the same cases.
bool is_quick_to_simulate(const Setup& setup) {
  const Cost cost = setup.problem->cost();
  return cost.bytes < 0x1p18 && cost.flops < 0x1p23;
}

decltype(Checked::answer) check(Executor& executor, const Setup& setup, const Target& target,
                                const RunOptions& options, bool is_users_case) try {
  const KernelInfo& kernel = target.kernel->info;
  if (const std::string reason = kernel.refusal(*setup.problem, target.device->info()); !reason.empty())
    return Checked::Declined{reason, !kernel.limit || kernel.limit(*setup.problem).empty()};
  if (target.device->info().is_simulated() && !is_users_case && !is_quick_to_simulate(setup))
    throw Unsupported("too large to simulate quickly");
  return executor.run(setup, target, options).record.verdict;
} catch (const Unsupported& error) {
  return Failure::from(error);
} catch (const DeviceError& error) {
  return Failure::from(error);
}

/// The awkward sizes, as far as the user's own settings leave them open.
SettingsList users_cases(const Experiment& experiment, const Settings& given) {
  SettingsList cases;
  for (Settings settings : contract_of(experiment).sizes) {
    for (const auto& [name, text] : given) {
      for (const std::string& other : find_parameter(experiment, name).replaces) settings.erase(other);
    }
    for (const auto& [name, text] : given) settings[name] = text;
    if (std::ranges::count(cases, settings) == 0) cases.push_back(settings);
  }
  return cases;
}

void verify_users_kernel(Executor& executor, const Verify& request, const Program& source,
                         const Listener& hear, const RunOptions& options) {
  const Experiment& experiment =
      with_constants(find_experiment(all_experiments(), request.experiment), request.sources);
  const Settings given = request.settings.value_or(Settings());
  const SettingsList cases =
      users_cases(experiment, given.contains("type") ? given : with_type_of(source, experiment, given));
  for (const Settings& settings : cases) {
    const Setup setup = make_setup(experiment, settings);
    const Target target = executor.target(setup, request.device, source.title(), request.sources);
    const auto answer = check(executor, setup, target, options, cases.size() == 1);
    // What stops the first and smallest, such as a missing solve(), would stop them all.
    if (const auto* failure = std::get_if<Failure>(&answer); failure != nullptr && settings == cases.front())
      failure->raise();
    hear(Checked{source.title(), static_cast<std::size_t>(target.rung), settings, answer});
  }
}

}  // namespace

void verify(Executor& executor, const Verify& request, const Listener& hear, const RunOptions& options) {
  for (const Program& source : request.sources) {
    if (runs_on(source, executor.machine().device(request.device).info().backend()))
      verify_users_kernel(executor, request, source, hear, options);
  }
  if (!request.sources.empty()) return;
  const Experiment& experiment = find_experiment(all_experiments(), request.experiment);
  const auto ladder = executor.machine().ladder(experiment.name, executor.machine().device(request.device));
  for (const Settings& settings :
       request.settings ? std::vector{*request.settings} : experiment.verification) {
    const Setup setup = make_setup(experiment, settings);
    if (request.settings) hear(Settled{setup});
    for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
      const Target target = executor.target(setup, request.device, ladder[rung].name);
      hear(Checked{ladder[rung].name, rung, settings,
                   check(executor, setup, target, options, request.settings.has_value())});
    }
  }
}

}  // namespace gx
