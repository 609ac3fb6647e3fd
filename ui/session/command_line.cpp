#include "ui/session/command_line.h"

#include <fmt/format.h>

#include "compute/io/settings.h"

namespace gx::ui {
namespace {

std::string option(const char* name, const std::string& value) {
  return value.empty() ? "" : fmt::format(" --{} {}", name, shell_word(value));
}

template <class Named>
std::string with_commas(const std::vector<Named>& all) {
  std::string text;
  for (const Named& each : all) text += (text.empty() ? "" : ",") + each.text();
  return text;
}

/// A user's kernel is named by its file, which has to be saved in the command's folder.
std::string sources_among(const std::vector<Program>& sources, std::vector<KernelChoice>& kernels) {
  std::string options;
  for (const Program& source : sources) {
    if (std::erase(kernels, KernelChoice(source.title())) > 0) options += option("source", source.name);
  }
  return options;
}

std::string focus_options(const Focus& focus) {
  return fmt::format(" --launch {} --block {}", focus.launch + 1, focus.block);
}

std::string command_for(const char* command, const std::string& experiment, const Settings& settings,
                        const std::string& options, const std::string& view) {
  return fmt::format("gpu-explorer {0} {1}{2}{3}{4} --view {5} --plot {1}-{5}.png", command, experiment,
                     settings.empty() ? "" : " ", to_text(settings), options, view);
}

}  // namespace

std::string run_command_for(const Run& run, const std::string& view) {
  std::vector kernels{run.kernel};
  std::string options = option("device", run.device.text()) + sources_among(run.sources, kernels);
  options += option("kernel", with_commas(kernels));
  if (run.focus && !run.follows_errors) options += focus_options(*run.focus);
  return command_for("run", run.experiment, run.settings,
                     options + (run.extras && run.extras->rival ? option("beside", run.rival) : ""), view);
}

std::string trace_command_for(const Program& program, const std::string& view) {
  return fmt::format("gpu-explorer trace {0}{1} --view {2} --plot {2}.png", shell_word(program.name),
                     program.follows_errors ? "" : focus_options(program.focus.value_or(Focus())), view);
}

std::string bench_command_for(const Measure& measurement, const std::string& view, const SweepStyle& style,
                              const std::vector<std::string>& compared) {
  const auto unless_first = [](const ChoiceNames& names, auto choice) {
    return choice == decltype(choice){} ? std::string() : names.at(static_cast<std::size_t>(choice));
  };
  std::vector<KernelChoice> kernels = measurement.kernels;
  std::string options =
      option("device", with_commas(measurement.devices)) + sources_among(measurement.sources, kernels);
  options += option("kernel", with_commas(kernels));
  for (const std::string& sweep : measurement.sweeps) options += option("sweep", sweep);
  if (measurement.cache == Cache::hot) options += option("cache", "hot");
  for (const std::string& path : compared) options += option("compare", path);
  options += option("metric", unless_first(metric_names, style.metric)) +
             option("x-scale", unless_first(scale_names, style.x_scale)) +
             option("y-scale", unless_first(scale_names, style.y_scale)) +
             (style.with_transfers ? " --with-transfers" : "");
  return command_for("bench", measurement.experiment, measurement.settings, options, view);
}

Measure measurement_on_show(const Session& session, bool chosen_last) {
  Measure job = session.measurer.completed({.kernels = {}});
  const auto add = []<class Name>(std::vector<Name>& names, const std::type_identity_t<Name>& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const SharedRecord& record : session.logbook.ladder()) {
    if (!record->recording.empty()) continue;
    add(job.devices, record->device.id);
    add(job.kernels, record->kernel.name);
  }
  if (const SharedRecord chosen = session.logbook.current(); chosen && chosen_last) {
    std::ranges::stable_partition(job.devices, [&](const DeviceId& id) { return id != chosen->device.id; });
    std::ranges::stable_partition(job.kernels,
                                  [&](const KernelChoice& name) { return name != chosen->kernel.name; });
  }
  if (job.devices.empty()) job.devices = {session.choices.device().id};
  return job;
}

}  // namespace gx::ui
