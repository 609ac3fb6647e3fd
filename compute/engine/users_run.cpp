#include "compute/engine/users_run.h"

#include "compute/core/replay.h"
#include "compute/engine/forecast.h"
#include "compute/users/agent_device.h"
#include "compute/users/constants.h"
#include "compute/users/user_kernel.h"

namespace gx {
namespace {

/// Far more than a right kernel takes on the slowest device of that kind.
double time_limit_s(const Setup& setup, const DeviceInfo& device) {
  constexpr double a_day = 86400;
  return std::min(a_day, device.is_simulated() ? 30 + work_of(setup) / 5e4
                                               : 10 + work_of(setup) / (device.is_gpu ? 1e9 : 1e7));
}

Result run_in_agent(Runner& runner, Builds& builds, const Setup& setup, const DeviceInfo& device,
                    const KernelInfo& kernel, const RunOptions& options) {
  const Call call = setup.experiment->contract->call(*setup.problem);
  if (!call.refusal.empty()) throw Unsupported(kernel.name + " " + call.refusal);
  const Onlooker onlooker{options.stop, options.progress};
  Program source = with_values(*kernel.users_source, setup.parameters);
  const auto build = builds.of(source, call, device, onlooker);
  source.focus = options.focus;
  source.time_limit_s = time_limit_s(setup, device);
  AgentDevice agent(device, std::move(source), build, onlooker, call.keeps_data_on_device);

  Kernel bound{kernel, [&](Device&, const Problem&, Buffers& buffers) {
                 return Launch{[&](Steps&) { agent.call_solve(call, buffers); }, call.allowance.sum_depth};
               }};
  bound.info.approximation = call.allowance.approximation;
  const auto release = [](Runner* user) { user->release_buffers(); };
  const std::unique_ptr<Runner, decltype(release)> releasing(&runner);
  runner.release_buffers();
  Result result = runner.run(setup, agent, bound, options);
  result.printed = agent.printed();
  result.record.other_cells = {{source_hash_column, version_of(*kernel.users_source)}};
  if (!agent.fault().empty()) {
    result.record.verdict = {.max_error = HUGE_VAL, .fault = agent.fault()};
    result.record.timing = {};
    result.record.scalar_outputs.clear();
  }
  return result;
}

}  // namespace

Result run_users_kernel(Runner& runner, Builds& builds, const Setup& setup, const DeviceInfo& device,
                        const KernelInfo& kernel, const RunOptions& options) {
  Result result = run_in_agent(runner, builds, setup, device, kernel, options);
  Verdict& verdict = result.record.verdict;
  if (!result.simulation || result.simulation->first_error() != nullptr || verdict.wrong_cells.empty())
    return result;
  if (!options.focus) {  // recording takes time, so a run without it is made again
    RunOptions recorded = options;
    recorded.focus = Focus();
    return run_users_kernel(runner, builds, setup, device, kernel, recorded);
  }
  const std::vector<BufferSpec> specs = setup.problem->buffers();
  const std::size_t output = std::ranges::find_if(specs, &BufferSpec::is_output) - specs.begin();
  const std::string writer =
      writer_text(*result.simulation, output, verdict.worst_cell * size_of(specs[output].type));
  if (!writer.empty()) verdict.fault += "; " + writer;
  return result;
}

}  // namespace gx
