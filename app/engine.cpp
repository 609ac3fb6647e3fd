#include "app/engine.h"

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/experiments.h"
#include "compute/io/settings.h"

namespace gx::app {

Target Engine::target(const Setup& setup, const std::string& device, const std::string& kernel) {
  Device& found = machine_.device(device);
  return {&found, &machine_.kernel(setup, found, kernel)};
}

std::vector<Target> Engine::targets(const Setup& setup, const std::vector<Device*>& devices,
                                    const std::string& kernels) {
  std::vector<Target> targets;
  std::map<std::string, std::size_t> refusals;
  for (Device* device : devices) {
    std::vector<std::string> names = kernels == "all" ? std::vector<std::string>() : split(kernels, ',');
    for (const KernelInfo& kernel : machine_.ladder(setup.experiment->name, *device)) {
      if (kernels == "all" && kernel.refusal(*setup.problem, device->info()).empty())
        names.push_back(kernel.name);
    }
    for (const std::string& name : names) {
      try {
        const Target target{device, &machine_.kernel(setup, *device, name)};
        if (std::ranges::count(targets, target) == 0) targets.push_back(target);
      } catch (const Unsupported& refusal) {
        if (++refusals[name] == devices.size()) throw InputError(refusal.what());
      }
    }
  }
  return targets;
}

Target Engine::tracing_target(const Setup& setup, const std::string& device) {
  const auto ladder = machine_.ladder(setup.experiment->name, machine_.device(device));
  const auto tracing = std::ranges::find_if(ladder, &KernelInfo::traces);
  return target(setup, device, tracing == ladder.end() ? "" : tracing->name);
}

Result Engine::run(const Setup& setup, const Target& target, const RunOptions& options) {
  Result result = runner_.run(setup, *target.device, *target.kernel, options);
  const auto known = copy_bandwidth_.find(target.device->info().id);
  if (known != copy_bandwidth_.end()) result.record.copy_bandwidth = known->second;
  return result;
}

SharedResult Engine::run_for_view(const Setup& setup, const Settings& settings, const Target& target,
                                  const Extras& extras, RunOptions options,
                                  const std::function<void(const SharedResult&)>& show_partial) {
  options.with_drift = extras.drift;
  RunOptions for_variants = options;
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

void Engine::measure_copy_bandwidth(const std::vector<Device*>& devices, RunOptions options) {
  const Experiment& transfer = find_experiment(all_experiments(), "transfer");
  const auto announce = std::exchange(options.progress, {});
  options.measure = true;
  options.cache = Cache::hot;  // the copy is far larger than any cache
  for (Device* device : devices) {
    const DeviceInfo& info = device->info();
    if (copy_bandwidth_.contains(info.id)) continue;
    if (announce) announce("Measuring the copy bandwidth of " + info.id);
    const Index bytes = std::min(Index{1} << (info.shares_host_memory ? 28 : 30), info.memory_bytes / 8);
    std::optional<double> bandwidth;
    try {
      const Setup copy =
          make_setup(transfer, Settings{{"bytes", std::to_string(bytes)}, {"direction", "device"}});
      const Record record = run(copy, target(copy, info.id, "library"), options).record;
      bandwidth = record.per_second(record.cost.bytes);
    } catch (const Unsupported&) {  // NOLINT(bugprone-empty-catch): results then go without this figure
    } catch (const DeviceError&) {
      continue;  // the run that follows will report a broken device
    }
    copy_bandwidth_[info.id] = bandwidth;
  }
}

}  // namespace gx::app
