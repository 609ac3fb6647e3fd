// The commands that only describe: devices and list.
#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "compute/core/text.h"
#include "compute/core/timed_devices.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "ui/inside/views.h"
#include "ui/labs/views.h"

namespace gx::app {
namespace {

ExperimentListing listing_of(const Experiment& experiment, const Inventory& inventory) {
  ExperimentListing listing{&experiment};
  for (const KernelInfo& kernel : inventory.kernels) {
    if (kernel.experiment == experiment.name) listing.kernels.push_back(kernel);
  }
  for (const ui::View& view : ui::views_of(experiment.name)) listing.views.push_back(view.name);
  return listing;
}

void print_listing(const ExperimentListing& listing) {
  const Experiment& experiment = *listing.experiment;
  fmt::print("{}: {}\n\nParameters\n", experiment.name, experiment.summary);
  for (const ParameterSpec& spec : experiment.parameters) {
    fmt::print("  {:<17} {}\n  {:<17} Takes {}{}{}.\n", spec.name, spec.help, "", spec.expectation(),
               spec.unit.empty() ? "" : " (" + spec.unit + ")",
               spec.initial.empty() ? "" : "; " + spec.initial + " unless given");
  }
  fmt::print("\nKernels\n");
  for (const KernelInfo& kernel : listing.kernels) {
    fmt::print("  {:<7} {:<22} {}\n", name_of(kernel.backend),
               kernel.name + (kernel.is_library ? " (library)" : ""), kernel.idea);
  }
  const bool is_simulated = std::ranges::count(listing.kernels, Backend::sim, &KernelInfo::backend) > 0;
  std::string simulated;
  for (const ui::View& view : ui::views_on(Backend::sim, {})) simulated += ", " + view.name;
  fmt::print("\nViews\n  {}{}\n\nExamples\n", fmt::join(listing.views, ", "),
             is_simulated ? "; and with --device sim" + simulated : "");
  for (const Preset& preset : experiment.presets) {
    // A preset may hold settings for when its data is cleared, which do nothing here.
    Settings settings = preset.settings;
    const Parameters used = make_setup(experiment, settings).parameters;
    std::erase_if(settings, [&](const auto& setting) { return !used.has(setting.first); });
    fmt::print("  gpu-explorer run {} {}{}  # {}\n", experiment.name, to_text(settings),
               preset.kernel.empty() ? "" : " --kernel " + preset.kernel, preset.label);
  }
}

}  // namespace

ExitStatus devices_command(Engine& engine, const Arguments& arguments) {
  auto inventory = engine.ask<Inventory>(FindDevices());
  const int width = arguments.remote ? 16 : 9;
  if (arguments.json) {
    // Scripts measure on whatever this lists.
    if (!arguments.with_simulator) inventory.devices = timed_devices(inventory.devices);
    fmt::print("{}\n", devices_json(inventory));
  } else {
    for (const DeviceInfo& device : inventory.devices) {
      fmt::print("{:<{}} {}{}\n{:<{}} {}, {}, {}\n", device.id, width, device.name,
                 device.id == inventory.default_device ? " (default)" : "", "", width,
                 device.is_simulated() ? "counts and findings but no times"
                                       : counted(device.compute_units, "compute unit"),
                 format_bytes(static_cast<double>(device.memory_bytes)), device.driver);
    }
  }
  for (const MissingBackend& missing : inventory.missing) {
    const DeviceId id = missing.is_remote ? DeviceId(missing.backend).as_remote() : missing.backend;
    const bool in_part = std::ranges::any_of(inventory.devices, [&](const DeviceInfo& device) {
      return device.backend() == id.backend() && device.id.is_remote() == id.is_remote();
    });
    fmt::print(arguments.json ? stderr : stdout, "{:<{}} {} is {} available: {}\n", id, width,
               title_of(missing.backend), in_part ? "only partly" : "not", missing.reason);
  }
  return done;
}

ExitStatus list_command(Engine& engine, const Arguments& arguments) {
  if (!arguments.experiment.empty()) {
    const Experiment& experiment = find_experiment(all_experiments(), arguments.experiment);
    const ExperimentListing listing = listing_of(experiment, engine.ask<Inventory>(FindDevices()));
    arguments.json ? fmt::print("{}\n", listing_json(listing)) : print_listing(listing);
  } else if (arguments.json) {
    std::vector<ExperimentListing> listings;
    const auto inventory = engine.ask<Inventory>(FindDevices());
    for (const Experiment& experiment : all_experiments())
      listings.push_back(listing_of(experiment, inventory));
    fmt::print("{}\n", listings_json(listings));
  } else {
    for (const Experiment& experiment : all_experiments())
      fmt::print("{:<14} {}\n", experiment.name, experiment.summary);
  }
  return done;
}

}  // namespace gx::app
