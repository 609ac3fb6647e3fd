#include "compute/core/machine.h"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "compute/core/errors.h"
#include "compute/core/text.h"

namespace gx {
namespace {

Device& best_of(const Devices& devices) {
  return **std::ranges::max_element(devices, {}, [](const auto& device) {
    const DeviceInfo& info = device->info();
    return std::tuple(info.is_gpu, !info.shares_host_memory, info.compute_units);
  });
}

using Role = KernelChoice::Role;

std::string absence_of(const KernelChoice& choice, const std::vector<KernelInfo>& ladder, const Setup& setup,
                       const DeviceInfo& device) {
  std::vector<std::string> names;
  std::set<std::string> roles;
  std::vector<std::string> refusals;
  for (const KernelInfo& kernel : ladder) {
    const std::string refusal = kernel.refusal(*setup.problem, device);
    if (refusal.empty()) {
      names.push_back(kernel.name);
      roles.insert(KernelChoice(kernel.is_library ? Role::library : Role::tuned).text());
    }
    if (choice.role() != Role::all && choice.admits(kernel)) refusals.push_back(kernel.name + " " + refusal);
  }
  if (!refusals.empty()) {
    return fmt::format("on {}, {}{}", device.id, fmt::join(refusals, ", and "),
                       names.empty() ? "" : "; choose " + listed(names));
  }
  names.insert(names.end(), roles.begin(), roles.end());
  return fmt::format(
      "{0} has no kernel {1} on {2}; choose {3}, or see `gpu-explorer list {0}` for other devices' kernels",
      setup.experiment->name, in_quotes(choice.text()), device.id, listed(names));
}

std::string absence_of(const Experiment& experiment, const Kernels& kernels, const DeviceInfo& device) {
  std::vector<std::string> others;
  for (const Kernel& kernel : kernels) {
    if (std::ranges::count(others, kernel.info.experiment) == 0) others.push_back(kernel.info.experiment);
  }
  return fmt::format("{} has no kernel for {}, only for {}; choose another device",
                     device.is_simulated() ? "the simulator" : device.id.text(), experiment.name,
                     listed(others, "and"));
}

}  // namespace

std::vector<DeviceId> ids_of(const std::vector<DeviceInfo>& devices) {
  std::vector<DeviceId> ids(devices.size());
  std::ranges::transform(devices, ids.begin(), &DeviceInfo::id);
  return ids;
}

std::vector<KernelInfo> ladder_of(const std::vector<KernelInfo>& kernels, const std::string& experiment,
                                  Backend backend) {
  std::vector<KernelInfo> ladder;
  std::ranges::copy_if(kernels, std::back_inserter(ladder), [&](const KernelInfo& kernel) {
    return kernel.experiment == experiment && kernel.backend == backend;
  });
  return ladder;
}

Machine::Machine(const Backends& backends) {
  for (const BackendLoader& loader : backends) slots_.push_back({.loader = loader});
}

Machine::Slot& Machine::open(Backend backend) {
  Slot& slot =
      *std::ranges::find_if(slots_, [&](const Slot& each) { return each.loader.backend == backend; });
  if (!std::exchange(slot.opened, true)) {
    try {
      slot.loader.open(slot.kernels, slot.devices);
    } catch (const DeviceError& error) {
      slot.absence = error.what();
    }
  }
  return slot;
}

Inventory Machine::inventory() {
  Inventory inventory;
  for (const Slot& slot : slots_) {
    open(slot.loader.backend);
    for (const auto& device : slot.devices) inventory.devices.push_back(device->info());
    for (const Kernel& kernel : slot.kernels) inventory.kernels.push_back(kernel.info);
    if (!slot.absence.empty()) inventory.missing.push_back({slot.loader.backend, slot.absence});
  }
  inventory.default_device = device({}).info().id;
  return inventory;
}

Device& Machine::device(const DeviceId& id) {
  if (id.as_local() == DeviceId()) {
    for (const Slot& slot : slots_) {
      if (slot.loader.backend == Backend::sim) continue;
      const Devices& found = open(slot.loader.backend).devices;
      if (!found.empty() && best_of(found).info().is_gpu) return best_of(found);
    }
    return best_of(open(Backend::cpu).devices);
  }

  if (std::ranges::none_of(slots_, [&](const Slot& slot) { return slot.loader.backend == id.backend(); })) {
    std::vector<std::string> names;
    for (const Slot& slot : slots_) names.push_back(name_of(slot.loader.backend));
    throw InputError(unknown_name("device", id.text(), names) +
                     ", or an id that `gpu-explorer devices` lists");
  }
  const Slot& slot = open(id.backend());
  if (slot.devices.empty()) throw DeviceError(fmt::format("{} is not available: {}", id, slot.absence));
  if (id.as_local() == id.backend()) return best_of(slot.devices);
  std::vector<std::string> ids;
  for (const auto& device : slot.devices) {
    if (device->info().id.as_local() == id.as_local()) return *device;
    ids.push_back(device->info().id.text());
  }
  throw DeviceError(fmt::format("there is no device {}; choose {}", in_quotes(id.text()), listed(ids)));
}

std::vector<Device*> Machine::devices(const std::string& ids) {
  std::vector<Device*> chosen;
  if (ids == "all") {
    for (const Slot& slot : slots_) {
      if (slot.loader.backend == Backend::sim) continue;
      for (const auto& each : open(slot.loader.backend).devices) chosen.push_back(each.get());
    }
    return chosen;
  }
  for (const std::string& id : split(ids, ',')) {
    Device* named = &device(id);
    if (std::ranges::find(chosen, named) == chosen.end()) chosen.push_back(named);
  }
  return chosen;
}

std::vector<KernelInfo> Machine::ladder(const std::string& experiment, const Device& device) {
  std::vector<KernelInfo> kernels;
  for (const Kernel& kernel : open(device.info().backend()).kernels) kernels.push_back(kernel.info);
  return ladder_of(kernels, experiment, device.info().backend());
}

const Kernel& Machine::kernel(const Setup& setup, const Device& device, const KernelChoice& choice) {
  const auto rungs = ladder(setup.experiment->name, device);
  if (rungs.empty())
    throw Unsupported(absence_of(*setup.experiment, open(device.info().backend()).kernels, device.info()));
  auto candidates = rungs;
  // A kernel that is asked for by name gives its own refusal when it is run.
  std::erase_if(candidates, [&](const KernelInfo& kernel) {
    return choice.role() != Role::named && !kernel.refusal(*setup.problem, device.info()).empty();
  });
  const KernelInfo* picked = choice.role() == Role::all ? nullptr : choice.pick(candidates);
  if (picked == nullptr) throw Unsupported(absence_of(choice, rungs, setup, device.info()));
  return *std::ranges::find(open(picked->backend).kernels, picked->id(),
                            [](const Kernel& kernel) { return kernel.info.id(); });
}

}  // namespace gx
