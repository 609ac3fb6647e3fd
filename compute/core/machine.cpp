#include "compute/core/machine.h"

#include <fmt/format.h>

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

const KernelInfo* find_kernel(const std::vector<KernelInfo>& ladder, const Problem& problem,
                              const DeviceInfo& device, const std::string& name) {
  if (name.empty()) {
    const KernelInfo* library = find_kernel(ladder, problem, device, "library");
    return library != nullptr ? library : find_kernel(ladder, problem, device, "tuned");
  }
  const KernelInfo* found = nullptr;
  for (const KernelInfo& kernel : ladder) {
    const bool has_role =
        name == (kernel.is_library ? "library" : "tuned") && kernel.refusal(problem, device).empty();
    if (name == kernel.name || has_role) found = &kernel;
  }
  return found;
}

}  // namespace

std::vector<KernelInfo> ladder_of(const std::vector<KernelInfo>& kernels, const std::string& experiment,
                                  const std::string& backend) {
  std::vector<KernelInfo> ladder;
  std::ranges::copy_if(kernels, std::back_inserter(ladder), [&](const KernelInfo& kernel) {
    return kernel.experiment == experiment && kernel.backend == backend;
  });
  return ladder;
}

Machine::Machine(const std::vector<Backend>& backends) {
  for (const Backend& backend : backends) slots_.push_back({.backend = backend});
}

Machine::Slot& Machine::open(const std::string& backend) {
  Slot& slot = *std::ranges::find_if(slots_, [&](const Slot& each) { return each.backend.name == backend; });
  if (!std::exchange(slot.opened, true)) {
    try {
      slot.backend.open(slot.kernels, slot.devices);
    } catch (const DeviceError& error) {
      slot.absence = error.what();
    }
  }
  return slot;
}

Inventory Machine::inventory() {
  Inventory inventory;
  for (const Slot& slot : slots_) {
    open(slot.backend.name);
    for (const auto& device : slot.devices) inventory.devices.push_back(device->info());
    for (const Kernel& kernel : slot.kernels) inventory.kernels.push_back(kernel.info);
    if (!slot.absence.empty()) inventory.missing.push_back({slot.backend.name, slot.absence});
  }
  inventory.default_device = device({}).info().id;
  return inventory;
}

Device& Machine::device(const std::string& id) {
  std::vector<std::string> names;
  for (const Slot& slot : slots_) names.push_back(slot.backend.name);
  if (id.empty()) {
    for (const std::string& name : names) {
      const Devices& found = open(name).devices;
      if (!found.empty() && best_of(found).info().is_gpu) return best_of(found);
    }
    return best_of(open("cpu").devices);
  }

  const std::string backend = id.substr(0, id.find(':'));
  if (std::ranges::find(names, backend) == names.end()) {
    throw InputError(unknown_name("device", id, names) + ", or an id that `gpu-explorer devices` lists");
  }
  const Slot& slot = open(backend);
  if (slot.devices.empty()) throw DeviceError(fmt::format("{} is not available: {}", id, slot.absence));
  if (id == backend) return best_of(slot.devices);
  std::vector<std::string> ids;
  for (const auto& device : slot.devices) {
    if (device->info().id == id) return *device;
    ids.push_back(device->info().id);
  }
  throw DeviceError(fmt::format("there is no device {}; choose {}", in_quotes(id), listed(ids)));
}

std::vector<Device*> Machine::devices(const std::string& ids) {
  std::vector<Device*> chosen;
  if (ids == "all") {
    for (const Slot& slot : slots_) {
      for (const auto& each : open(slot.backend.name).devices) chosen.push_back(each.get());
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
  for (const Kernel& kernel : open(device.info().backend).kernels) kernels.push_back(kernel.info);
  return ladder_of(kernels, experiment, device.info().backend);
}

const Kernel& Machine::kernel(const Setup& setup, const Device& device, const std::string& name) {
  const std::string& experiment = setup.experiment->name;
  const auto rungs = ladder(experiment, device);
  const KernelInfo* wanted = find_kernel(rungs, *setup.problem, device.info(), name);
  if (wanted == nullptr) {
    std::vector<std::string> names;
    std::vector<std::string> refusals;
    for (const KernelInfo& kernel : rungs) {
      const std::string refusal = kernel.refusal(*setup.problem, device.info());
      const bool meant = name.empty() || name == (kernel.is_library ? "library" : "tuned");
      if (refusal.empty()) names.push_back(kernel.name);
      if (meant) refusals.push_back(kernel.name + " " + refusal);
    }
    if (!refusals.empty()) {
      throw Unsupported(fmt::format("on {}, {}{}", device.info().id, fmt::join(refusals, ", and "),
                                    names.empty() ? "" : "; choose " + listed(names)));
    }
    for (const char* alias : {"library", "tuned"}) {
      if (find_kernel(rungs, *setup.problem, device.info(), alias) != nullptr) names.emplace_back(alias);
    }
    throw Unsupported(fmt::format(
        "{} has no kernel {} on {}; choose {}, or see `gpu-explorer list {}` for other devices' kernels",
        experiment, in_quotes(name), device.info().id, listed(names), experiment));
  }
  return *std::ranges::find_if(open(device.info().backend).kernels, [&](const Kernel& kernel) {
    return kernel.info.experiment == experiment && kernel.info.name == wanted->name;
  });
}

}  // namespace gx
