#include "compute/engine/engine.h"

#include "compute/engine/campaign.h"
#include "compute/engine/grading.h"
#include "compute/engine/one_run.h"
#include "compute/engine/verification.h"

namespace gx {
namespace {

Inventory find_devices(Machine& machine, const FindDevices& request) {
  if (!request.only) return machine.inventory();
  Inventory chosen;
  for (const Device* device : machine.devices(*request.only)) chosen.devices.push_back(device->info());
  return chosen;
}

ProgramRun trace(Program program, const Onlooker& onlooker, const Listener& hear) {
  onlooker.progress("Running " + program.name);
  ProgramRun run = run_program(program, onlooker, hear);
  program.focus = program.follows_errors ? run.simulation.better_focus() : std::nullopt;
  if (program.focus)
    run.simulation.replay = run_program(program, onlooker, [](const Printed&) {}).simulation.replay;
  return run;
}

}  // namespace

Engine::Engine(const Backends& backends)
    : backends_(backends), executor_(std::make_unique<Executor>(backends)) {}

Engine::~Engine() = default;

bool Engine::step(Task& task, const Listener& hear, const std::stop_token& stop) {
  Executor& executor = *executor_;
  const RunOptions options{.stop = stop, .progress = [&](const std::string& text) { hear(Status{text}); }};
  const auto losses_before = executor.losses();
  bool more = false;
  const Cases perform{
      [&](const FindDevices& request) { hear(find_devices(executor.machine(), request)); },
      [&](const Run& request) { run_once(executor, request, hear, options); },
      [&](const Verify& request) { verify(executor, request, hear, options); },
      [&](const Grade& request) {
        const auto run = std::make_shared<const ProgramRun>(grade(executor, request, options));
        request.hand_in.focus ? hear(run) : hear(run->attempt->graded);
      },
      [&](const Program& request) {
        hear(std::make_shared<const ProgramRun>(trace(request, {stop, options.progress}, hear)));
      },
      [&](const FindCeilings& request) {
        Device& device = executor.machine().device(request.device);
        hear(CeilingsFound{device.info().id, executor.measure_all_ceilings(device, options)});
      },
      [&](const Measure& request) {
        auto* kept = std::any_cast<std::shared_ptr<Campaign>>(&task.progress);
        auto& campaign = kept != nullptr ? *kept : task.progress.emplace<std::shared_ptr<Campaign>>();
        more = campaign && campaign->race(options);
        if (more) return;
        if (campaign) {
          hear(campaign->step(options));
        } else {
          campaign = std::make_shared<Campaign>(executor, request, hear);
        }
        hear(campaign->progress());
        more = !campaign->finished();
      }};
  try {
    throw_if_stopped(stop);
    std::visit(perform, std::as_const(task.request));
  } catch (const std::exception& error) {
    hear(Failure::from(error));
  }
  for (const auto& [backend, reason] : executor.losses()) {
    if (!losses_before.contains(backend)) hear(BackendLost{backend});
  }
  return more;
}

void Engine::serve(Request request, const Listener& hear, const std::stop_token& stop) {
  const Listener raise_failures = [&](const Reply& reply) {
    if (const auto* failure = std::get_if<Failure>(&reply)) failure->raise();
    hear(reply);
  };
  for (Task task(std::move(request)); step(task, raise_failures, stop);) {
  }
}

}  // namespace gx
