#include "app/engine.h"

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/experiments.h"
#include "compute/io/settings.h"

namespace gx::app {

Target Engine::target(const Experiment& experiment, const std::string& device, const std::string& kernel) {
  Device& found = machine_.device(device);
  return {&found, &machine_.kernel(experiment.name, found, kernel)};
}

std::vector<Target> Engine::targets(const Experiment& experiment, const std::vector<Device*>& devices,
                                    const std::string& kernels) {
  std::vector<Target> targets;
  std::map<std::string, std::vector<std::string>> refusals;
  for (Device* device : devices) {
    std::vector<std::string> names = split(kernels, ',');
    if (kernels == "all") {
      names.clear();
      for (const KernelInfo& kernel : machine_.ladder(experiment.name, *device)) names.push_back(kernel.name);
    }
    for (const std::string& name : names) {
      try {
        const Kernel* kernel = &machine_.kernel(experiment.name, *device, name);
        const auto same = [&](const Target& other) {
          return other.device == device && other.kernel == kernel;
        };
        if (std::ranges::none_of(targets, same)) targets.push_back({device, kernel});
      } catch (const Unsupported& refusal) {
        refusals[name].emplace_back(refusal.what());
        if (refusals[name].size() == devices.size()) throw InputError(listed(refusals[name], "\nand"));
      }
    }
  }
  return targets;
}

Result Engine::run(const Setup& setup, const Target& target, const RunOptions& options) {
  Result result = runner_.run(setup, *target.device, *target.kernel, options);
  const auto known = copy_bandwidth_.find(target.device->info().id);
  if (known != copy_bandwidth_.end()) result.record.copy_bandwidth = known->second;
  return result;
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
      const Record record = run(copy, target(transfer, info.id, "library"), options).record;
      bandwidth = record.per_second(record.cost.bytes);
    } catch (const Unsupported&) {  // NOLINT(bugprone-empty-catch): results then go without this figure
    } catch (const DeviceError&) {
      continue;  // the run that follows will report a broken device
    }
    copy_bandwidth_[info.id] = bandwidth;
  }
}

}  // namespace gx::app
