#include "app/cli/users_code.h"

#include <fmt/format.h>

#include "app/cli/terminal.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/exercises/exercise.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "compute/users/starter.h"
#include "compute/users/user_kernel.h"
#include "ui/files/save_file.h"

namespace gx::app {

// A script is never asked, and so must say --unconfined.
Program confined_or_agreed(Program program, const Arguments& arguments) {
  const std::string lack = lack_of_confinement();
  program.unconfined = !lack.empty() || arguments.unconfined;
  if (lack.empty() || arguments.unconfined) return program;
  const std::string risk =
      fmt::format("This system cannot keep the program away from your files and the network, as {}.", lack);
  if (!is_with_a_person()) throw DeviceError(risk + " If you trust the program, add --unconfined.");
  if (!agrees_to(risk + " Run it anyway?")) throw Stopped();
  return program;
}

std::vector<Program> read_sources(const Arguments& arguments) {
  std::vector<Program> sources;
  for (const std::string& path : arguments.sources) {
    if (std::ranges::count(arguments.sources, path) > 1) throw InputError(path + " is given twice; keep one");
    const Program& source = sources.emplace_back(confined_or_agreed(read_program(path), arguments));
    if (!is_source_name(source.name))
      throw InputError(path + " should end in .cu for CUDA, or in .cl for OpenCL C");
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (std::ranges::count(sources, sources[i].name, &Program::name) > 1)
      sources[i].label = arguments.sources[i];
  }
  return sources;
}

std::string devices_for(Engine& engine, const Arguments& arguments, const std::vector<Program>& sources) {
  if (!arguments.device.empty()) return arguments.device;
  std::set<std::string> ids;
  const std::string machine = arguments.remote ? DeviceId().as_remote().text() : "";
  for (const Program& source : sources) {
    try {
      ids.insert(is_opencl(source) ? machine + name_of(Backend::opencl)
                                   : engine.ask<Inventory>(FindDevices{machine + name_of(Backend::cuda)})
                                         .devices.front()
                                         .id.text());
    } catch (const LinkLost&) {
      throw;
    } catch (const DeviceError&) {
      ids.insert(name_of(Backend::sim));
    }
  }
  return fmt::to_string(fmt::join(ids, ","));
}

Settings settings_for(const Arguments& arguments, const std::vector<Program>& sources) {
  Settings settings = parse_settings(arguments.settings);
  const auto sweeps_type = [](const std::string& sweep) { return sweep.starts_with("type="); };
  if (sources.empty() || settings.contains("type") || std::ranges::any_of(arguments.sweeps, sweeps_type))
    return settings;
  return with_type_of(sources.front(), find_experiment(all_experiments(), arguments.experiment), settings);
}

Focus focus_of(const Arguments& arguments) {
  return {arguments.launch.value_or(1) - 1, arguments.block.value_or(0)};
}

void require_focus(const Arguments& arguments, const Simulation& simulation) {
  if (!arguments.launch && !arguments.block) return;
  const Focus focus = focus_of(arguments);
  if (focus.launch >= std::ssize(simulation.launches))
    throw InputError(fmt::format("there is no launch {}, as the run made {}", focus.launch + 1,
                                 simulation.launches.size()));
  const auto [x, y, z] = simulation.launches[focus.launch].grid;
  if (const Index blocks = Index{x} * y * z; focus.block >= blocks)
    throw InputError(
        fmt::format("there is no block {}, as that launch's are numbered 0 to {}", focus.block, blocks - 1));
}

ExitStatus starter_command(Engine& engine, const Arguments& arguments) {
  if (const auto exercise = exercise_text(arguments.experiment)) {
    if (!arguments.settings.empty() || !arguments.kernel.empty() ||
        DeviceId(arguments.device).backend() == Backend::opencl)
      throw InputError("an exercise has one starter, in CUDA, so it takes no settings and no --kernel");
    ui::save_file("-", starter_of(parse_exercise(*exercise)));
    return done;
  }
  const Experiment& experiment = find_experiment(all_experiments(), arguments.experiment);
  contract_of(experiment);
  const Backend asked = DeviceId(arguments.device).backend();
  if (!arguments.device.empty() && asked != Backend::cuda && asked != Backend::sim &&
      asked != Backend::opencl)
    throw InputError(
        unknown_name("device for your own kernels", arguments.device, {"cuda", "sim", "opencl"}));
  const Backend backend = asked == Backend::opencl ? asked : Backend::sim;
  std::vector<KernelInfo> rungs;
  if (!arguments.kernel.empty())
    rungs = ladder_of(engine.ask<Inventory>(FindDevices()).kernels, experiment.name, backend);
  std::erase_if(rungs, [](const KernelInfo& kernel) { return !kernel.is_textbook; });
  const auto rung = std::ranges::find(rungs, arguments.kernel, &KernelInfo::name);
  if (rung == rungs.end() && !arguments.kernel.empty()) {
    std::vector<std::string> names(rungs.size());
    std::ranges::transform(rungs, names.begin(), &KernelInfo::name);
    throw InputError(unknown_name("textbook rung", arguments.kernel, names));
  }
  ui::save_file("-", starter_text(make_setup(experiment, parse_settings(arguments.settings)), backend,
                                  rung == rungs.end() ? nullptr : &*rung));
  return done;
}

}  // namespace gx::app
