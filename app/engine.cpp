#include "app/engine.h"

#include "app/ceilings.h"
#include "app/forecast.h"
#include "compute/core/errors.h"
#include "compute/io/settings.h"

namespace gx::app {

Target Engine::target(const Setup& setup, const std::string& device, const std::string& kernel) {
  Device& found = machine_.device(device);
  return {&found, &machine_.kernel(setup, found, kernel)};
}

std::vector<Target> Engine::targets(const Setup& setup, Device& device) {
  std::vector<Target> targets;
  for (const KernelInfo& kernel : machine_.ladder(setup.experiment->name, device)) {
    if (kernel.refusal(*setup.problem, device.info()).empty())
      targets.push_back({&device, &machine_.kernel(setup, device, kernel.name)});
  }
  return targets;
}

Target Engine::tracing_target(const Setup& setup, const std::string& device) {
  const auto ladder = machine_.ladder(setup.experiment->name, machine_.device(device));
  const auto tracing = std::ranges::find_if(ladder, &KernelInfo::traces);
  return target(setup, device, tracing == ladder.end() ? "" : tracing->name);
}

Setup Target::suited(const Setup& setup) const {
  const DeviceInfo& info = device->info();
  const std::string refusal = kernel->info.refusal(*setup.problem, info);
  if (info.has_doubles && refusal.empty()) return setup;
  const auto single = in_single_precision(
      setup, info.has_doubles ? kernel->info.name + " " + refusal : info.id + " has no f64");
  return single && kernel->info.refusal(*single->problem, info).empty() ? *single : setup;
}

Result Engine::guarded_run(const Setup& setup, const Target& target, const RunOptions& options) {
  Device& device = *target.device;
  const std::string& backend = device.info().backend;
  if (losses_.contains(backend)) throw DeviceLost(losses_.at(backend));
  try {
    runner_.make_room(setup, device);
  } catch (const TooLarge& refusal) {
    const std::string smaller = what_would_fit(setup, device);
    throw TooLarge(refusal.what() + (smaller.empty() ? "; choose a smaller size" : "; " + smaller));
  }
  require_short(setup, device, *target.kernel, options);
  return runner_.run(setup, device, *target.kernel, options);
}

Result Engine::run(const Setup& setup, const Target& target, const RunOptions& options) try {
  Result result = guarded_run(target.suited(setup), target, options);
  Record& record = result.record;
  const auto ladder = machine_.ladder(record.experiment, *target.device);
  record.rung =
      static_cast<int>(std::ranges::find(ladder, record.kernel.name, &KernelInfo::name) - ladder.begin());
  const auto ceiling = [&known = ceilings_[record.device.id]](const std::string& name) {
    return known.contains(name) && known.at(name) > 0 ? std::optional(known.at(name)) : std::nullopt;
  };
  record.copy_bandwidth = ceiling("copy");
  if (record.cost.flops > 0) record.peak_flops = ceiling(arithmetic_ceiling_of(result.setup, record.device));
  return result;
} catch (const DeviceLost& fault) {
  const std::string& backend = target.device->info().backend;
  const std::string loss =
      backend_title(backend) + " is lost until the program restarts, since " + fault.what();
  throw DeviceLost(losses_.try_emplace(backend, loss).first->second);
}

SharedResult Engine::run_for_view(const Setup& setup, const Settings& settings, const Target& target,
                                  const Extras& extras, RunOptions options,
                                  const std::function<void(const SharedResult&)>& show_partial) {
  options.with_drift = extras.drift;
  RunOptions for_variants = options;
  for_variants.patience_ms.reset();
  for_variants.measure = extras.measured;
  for_variants.cache = Cache::hot;
  options.for_views = true;
  Result result = run(setup, target, options);
  result.extras = extras;
  result.ladder = machine_.ladder(setup.experiment->name, *target.device);

  const auto add_variant = [&](const Variation& variation, bool keep_arrays) {
    Settings changed = variation.changes;
    changed.insert(settings.begin(), settings.end());
    std::erase_if(changed, [](const auto& setting) { return setting.second.empty(); });
    Variant& variant = result.variants.emplace_back(variation);
    try {
      const Setup other = make_setup(*setup.experiment, changed);
      Result outcome =
          run(other, this->target(other, target.device->info().id, variation.kernel), for_variants);
      if (!keep_arrays) outcome.arrays.clear();
      variant.result = std::make_shared<const Result>(std::move(outcome));
    } catch (const InputError& refusal) {
      variant.refusal = refusal.what();
    }
  };
  for (const Settings& changes : extras.variants) add_variant({changes}, true);
  while (const auto variation = extras.next_variant != nullptr ? extras.next_variant(result) : std::nullopt) {
    if (show_partial) show_partial(std::make_shared<const Result>(result));
    add_variant(*variation, false);
  }
  return std::make_shared<const Result>(std::move(result));
}

SharedResult Engine::run_view(const Experiment& experiment, const Settings& settings, const ui::View& view,
                              const std::string& device, const std::string& kernel,
                              const RunOptions& options) {
  const Setup setup = make_setup(experiment, settings);
  Target chosen = target(setup, device, kernel);
  if (view.needs_trace && !chosen.kernel->info.traces) chosen = tracing_target(setup, device);
  if (!chosen.kernel->info.refusal(*setup.problem, chosen.device->info()).empty())
    chosen = target(setup, device, {});
  return run_for_view(setup, settings, chosen, view.extras, options);
}

void Engine::measure_ceilings_for(const Setup& setup, Device& device, const RunOptions& options) {
  measure_ceiling(device, "copy", options);
  if (setup.problem->cost().flops > 0)
    measure_ceiling(device, arithmetic_ceiling_of(setup, device.info()), options);
}

Ceilings Engine::measure_all_ceilings(Device& device, const RunOptions& options) {
  for (const std::string& name : ceiling_names(device.info())) measure_ceiling(device, name, options);
  Ceilings reached = ceilings_[device.info().id];
  std::erase_if(reached, [](const auto& ceiling) { return ceiling.second == 0; });
  return reached;
}

void Engine::measure_ceiling(Device& device, const std::string& name, RunOptions options) {
  const DeviceInfo& info = device.info();
  if (ceilings_[info.id].contains(name)) return;
  if (const auto announce = std::exchange(options.progress, {}))
    announce("Measuring the " + name + " ceiling of " + info.id);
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
  for (const Trial& trial : name == "copy" ? std::vector<Trial>() : trials_for(name, info)) {
    attempt([&] {
      const Record record = run(trial.setup, target(trial.setup, info.id, trial.kernel), options).record;
      return record.per_second(record.headline_work().first).value_or(0);
    });
  }
  ceilings_[info.id][name] = best;
}

}  // namespace gx::app
