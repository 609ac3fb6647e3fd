#include "compute/engine/verification.h"

#include "compute/io/settings.h"
#include "compute/labs/experiments.h"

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

}  // namespace

void verify(Executor& executor, const Verify& request, const Listener& hear, const RunOptions& options) {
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
