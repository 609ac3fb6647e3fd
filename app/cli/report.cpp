#include <fmt/format.h>

#include <filesystem>

#include "app/cli/batch.h"
#include "app/cli/destinations.h"
#include "compute/core/errors.h"
#include "compute/experiments.h"
#include "compute/io/settings.h"
#include "ui/charts/timing_charts.h"
#include "ui/shell/save_file.h"
#include "ui/views.h"

namespace gx::app {
namespace {

void save_into(const std::filesystem::path& folder, const std::string& name, const ui::Figure& figure) {
  for (const char* suffix : {".png", ".pdf"}) save_plot(figure, folder / (name + suffix), {.scale = 2});
}

/// Draws each view of an example. Returns whether those runs were right.
bool save_pictures(Engine& engine, const Experiment& experiment, Device& device,
                   const std::filesystem::path& folder) {
  bool passed = true;
  for (const ui::View& view : ui::views_of(experiment.name)) {
    const Settings& settings = view.example.empty() ? experiment.presets.front().settings : view.example;
    const Setup setup = make_setup(experiment, settings);
    const Target target = view.needs_trace ? engine.tracing_target(setup, device.info().id)
                                           : engine.target(setup, device.info().id, {});
    const SharedResult result = engine.run_for_view(setup, settings, target, view.extras);
    passed = passed && result->record.verdict.passed;
    save_into(folder, experiment.name + "-" + view.name, view.figure(result));
  }
  return passed;
}

}  // namespace

ExitStatus report_command(Engine& engine, const Arguments& arguments) {
  const std::vector<Device*> devices = engine.machine().devices(arguments.device);
  const std::filesystem::path folder = arguments.folder;
  if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
    throw InputError(fmt::format("cannot make the folder {}: {}", arguments.folder, error.message()));
  }
  const std::string csv = folder / "timings.csv";
  ui::require_writable(csv);

  const bool has_gpu =
      std::ranges::any_of(devices, [](const Device* device) { return device->info().is_gpu; });
  engine.measure_copy_bandwidth(devices, {});
  Batch batch(engine, Cache::cold, stdout);
  bool pictures_passed = true;
  for (const Experiment& experiment : all_experiments()) {
    pictures_passed = save_pictures(engine, experiment, *devices.front(), folder) && pictures_passed;
    const Settings& full_size = has_gpu ? experiment.report.gpu : experiment.report.cpu;
    const Setup setup = make_setup(experiment, arguments.quick ? experiment.report.quick : full_size);
    const std::vector<Record> records = batch.measure(setup, engine.targets(setup, devices, "all"), {});
    if (!records.empty()) save_into(folder, experiment.name + "-kernels", ui::kernel_chart(records));
    ui::save_file(csv, timing_csv(batch.records()));  // after each, so that an interruption loses little
  }
  fmt::print("The plots and timings.csv are in {}\n", arguments.folder);
  return pictures_passed ? batch.status() : check_failed;
}

}  // namespace gx::app
