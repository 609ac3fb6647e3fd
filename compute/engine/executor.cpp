#include "compute/engine/executor.h"

#include "compute/core/errors.h"
#include "compute/core/group_too_large.h"
#include "compute/core/timed_devices.h"
#include "compute/engine/forecast.h"
#include "compute/engine/users_run.h"
#include "compute/io/settings.h"
#include "compute/labs/ceilings.h"
#include "compute/labs/slice_sizing.h"
#include "compute/users/user_kernel.h"

namespace gx {

std::vector<KernelInfo> Executor::ladder(const Experiment& experiment, const Device& device,
                                         const std::vector<Program>& sources) {
  std::vector<KernelInfo> rungs = machine_.ladder(experiment.name, device);
  std::ranges::move(users_kernels(experiment, sources, device.info().backend()), std::back_inserter(rungs));
  return rungs;
}

Target Executor::target(const Setup& setup, const DeviceId& device, const KernelChoice& kernel,
                        const std::vector<Program>& sources) {
  Target target{&machine_.device(device)};
  const auto rungs = ladder(*setup.experiment, *target.device, sources);
  if (const auto source = std::ranges::find(sources, kernel.text(), &Program::title);
      source == sources.end()) {
    target.kernel = &machine_.kernel(setup, *target.device, kernel);
  } else if (const KernelInfo* info = kernel.pick(rungs)) {
    target.kernel = (target.own = std::make_shared<const Kernel>(Kernel{*info})).get();
  } else {
    throw Unsupported(source->title() + (is_opencl(*source)
                                             ? " is OpenCL C, so it needs an OpenCL device"
                                             : " is CUDA, so it needs the device cuda or sim"));
  }
  target.rung =
      static_cast<int>(std::ranges::find(rungs, target.kernel->info.name, &KernelInfo::name) - rungs.begin());
  return target;
}

Setup Target::suited(const Setup& setup) const {
  const DeviceInfo& info = device->info();
  const std::string refusal = kernel->info.refusal(*setup.problem, info);
  if (info.has_doubles && refusal.empty()) return setup;
  const auto single = in_single_precision(
      setup, info.has_doubles ? kernel->info.name + " " + refusal : info.id.text() + " has no f64");
  return single && kernel->info.refusal(*single->problem, info).empty() ? *single : setup;
}

Result Executor::guarded_run(const Setup& setup, const Target& target, const RunOptions& options) {
  Device& device = *target.device;
  const Backend backend = device.info().backend();
  if (losses_.contains(backend)) throw DeviceLost(losses_.at(backend));
  try {
    runner_.make_room(setup, device);
  } catch (const TooLarge& refusal) {
    const std::string smaller = what_would_fit(setup, device);
    throw TooLarge(refusal.what() + (smaller.empty() ? "; choose a smaller size" : "; " + smaller));
  }
  if (target.own) return run_users_kernel(runner_, builds_, setup, device.info(), target.own->info, options);
  size_slices_for(*setup.problem, machine_, device);
  const auto run_ours = [&](Index largest_group) {
    const Setup chosen = with_groups_up_to(setup, largest_group);
    require_short(chosen, device, *target.kernel, options);
    return runner_.run(chosen, device, *target.kernel, options);
  };
  try {
    return run_ours(device.info().largest_group);
  } catch (const GroupTooLarge& refusal) {
    if (setup.parameters.entry(refusal.parameter()).given) throw;
    return run_ours(refusal.largest());
  }
}

Result Executor::run(const Setup& setup, const Target& target, const RunOptions& options) try {
  Result result = guarded_run(setup, target, options);
  Record& record = result.record;
  record.rung = target.rung;
  const auto ceiling = [&known = ceilings_[record.device.id]](const std::string& name, double cost) {
    return known.contains(name) && known.at(name) > 0 ? std::optional(known.at(name) / cost) : std::nullopt;
  };
  record.copy_bandwidth = ceiling("copy", 1);
  const ArithmeticLimit limit = arithmetic_limit_of(setup, record.device, record.kernel);
  if (record.cost.flops > 0) record.peak_flops = ceiling(limit.ceiling, limit.cost);
  return result;
} catch (const DeviceLost& fault) {
  const Backend backend = target.device->info().backend();
  const std::string loss = title_of(backend) + " is lost until the program restarts, since " + fault.what();
  throw DeviceLost(losses_.try_emplace(backend, loss).first->second);
}

void Executor::measure_ceilings_for(const Setup& setup, const Target& target, const RunOptions& options) {
  Device& device = *target.device;
  measure_ceiling(device, "copy", options);
  if (setup.problem->cost().flops > 0)
    measure_ceiling(device, arithmetic_limit_of(setup, device.info(), target.kernel->info).ceiling, options);
}

Ceilings Executor::measure_all_ceilings(Device& device, const RunOptions& options) {
  require_times(device.info());
  for (const std::string& name : ceiling_names(device.info())) measure_ceiling(device, name, options);
  Ceilings reached = ceilings_[device.info().id];
  std::erase_if(reached, [](const auto& ceiling) { return ceiling.second == 0; });
  return reached;
}

void Executor::measure_ceiling(Device& device, const std::string& name, RunOptions options) {
  const DeviceInfo& info = device.info();
  if (ceilings_[info.id].contains(name)) return;
  if (const auto announce = std::exchange(options.progress, {}))
    announce("Measuring the " + name + " ceiling of " + info.id.text());
  options.measure = true;
  options.patience_ms.reset();
  options.cache = Cache::hot;  // a copy is far larger than any cache, and arithmetic needs none
  double best = 0;
  const auto attempt = [&](const std::function<double()>& measure) {
    try {
      best = std::max(best, measure());
    } catch (const Unsupported&) {
      return;  // results then go without this figure
    } catch (const DeviceError&) {
      return;  // the run that follows reports a broken device
    }
  };
  if (name == "copy") attempt([&] { return copy_bandwidth(machine_, device, options.stop); });
  for (const Trial& trial : trials_for(name, info)) {
    attempt([&] {
      const Record record = run(trial.setup, target(trial.setup, info.id, trial.kernel), options).record;
      return record.per_second(record.headline_work().first).value_or(0);
    });
  }
  ceilings_[info.id][name] = best;
}

}  // namespace gx
