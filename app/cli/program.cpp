#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <filesystem>

#include "app/cli/commands.h"
#include "app/window.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/core/version.h"
#include "ui/charts/timing_charts.h"

namespace gx::app {
namespace {

using Command = ExitStatus (*)(Engine&, const Arguments&);

void add_problem_options(CLI::App& command, Arguments& arguments) {
  command.add_option("experiment", arguments.experiment, "One of those that `list` shows")
      ->required()
      ->type_name("");
  command
      .add_option("NAME=VALUE", arguments.settings,
                  "Such as n=2^20, values=1,2,3, a=\"1 2; 3 4\" or values=@FILE")
      ->type_name("");
}

void add_plot_options(CLI::App& command, Arguments& arguments, const std::string& views) {
  command.add_option("--plot", arguments.plot, "Draw into a .png, .pdf or .svg file")->type_name("FILE");
  command.add_option("--view", arguments.view, views)->type_name("NAME");
  command.add_option("--plot-size", arguments.plot_size, "In pixels; 1200x675 unless given")
      ->type_name("WxH");
  command.add_option("--plot-scale", arguments.plot_scale, "A PNG's pixels for each of those, such as 2")
      ->type_name("X");
  command.add_option("--theme", arguments.theme, "The plot's colours")
      ->check(CLI::IsMember({"light", "dark", "print"}))
      ->type_name("");
}

void add_run(CLI::App& run, Arguments& arguments) {
  add_problem_options(run, arguments);
  run.add_option("--device", arguments.device, "Such as cuda, opencl:0 or cpu; the best GPU unless given")
      ->type_name("ID");
  run.add_option("--kernel", arguments.kernel, "A kernel's name, library or tuned")->type_name("NAME");
  run.add_flag("--json", arguments.json, "Print one JSON object");
  run.add_option("--output", arguments.outputs, "Write an output as .csv or .npy")
      ->type_name("[NAME=]FILE")
      ->allow_extra_args(false);
  add_plot_options(run, arguments, "One of the views that `list EXPERIMENT` shows");
}

void add_bench(CLI::App& bench, Arguments& arguments) {
  add_problem_options(bench, arguments);
  bench.add_option("--device", arguments.device, "The best GPU unless given")->type_name("ID,...|all");
  bench.add_option("--kernel", arguments.kernel, "library, or else tuned, unless given")
      ->type_name("NAME,...|all");
  bench.add_option("--sweep", arguments.sweeps, "Such as n=2^10..2^28:x2, rate=0..0.1:0.02 or type=f32,f64")
      ->type_name("NAME=VALUES")
      ->allow_extra_args(false);
  bench.add_option("--cache", arguments.cache, "cold, the default, flushes it before each sample")
      ->check(CLI::IsMember({"cold", "hot"}))
      ->type_name("");
  bench.add_option("--csv", arguments.csv, "Write the timings")->type_name("FILE");
  bench.add_option("--samples", arguments.samples, "Write every sample as CSV")->type_name("FILE");
  bench
      .add_option("--time-limit", arguments.time_limit,
                  "A sweep drops a kernel before one run takes longer; 2 unless given")
      ->type_name("SECONDS");
  bench.add_option("--compare", arguments.compared, "A timing CSV to overlay, or h200 for the program's own")
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_plot_options(bench, arguments, "kernels, sweep, heat-map, roofline or samples");
  const auto add_choice = [&](const char* name, std::string& value, const ui::ChoiceNames& choices,
                              const char* help) {
    bench.add_option(name, value, help)
        ->check(CLI::IsMember(std::vector<std::string>(choices.begin(), choices.end())))
        ->type_name("");
  };
  add_choice("--metric", arguments.metric, ui::metric_names, "What a sweep or heat map shows");
  add_choice("--x-scale", arguments.x_scale, ui::scale_names, "Of the swept parameter");
  add_choice("--y-scale", arguments.y_scale, ui::scale_names, "Of the metric");
  bench.add_flag("--with-transfers", arguments.with_transfers, "Add the upload and download to that metric");
}

std::map<CLI::App*, Command> add_commands(CLI::App& program, Arguments& arguments) {
  std::map<CLI::App*, Command> commands;
  const auto add = [&](const char* name, Command command, const char* help) -> CLI::App& {
    return *commands.emplace(program.add_subcommand(name, help), command).first->first;
  };
  add("devices", devices_command, "What was found, and why a back end is missing")
      .add_flag("--json", arguments.json, "Print a JSON list");

  CLI::App& list = add("list", list_command, "The experiments, or one's parameters, kernels and views");
  list.add_option("experiment", arguments.experiment, "The one to describe")->type_name("");
  list.add_flag("--json", arguments.json, "Print JSON");

  add_run(add("run", run_command, "One checked run, with its outputs and picture"), arguments);
  add_bench(add("bench", bench_command, "Measure kernels, across devices and parameter values"), arguments);

  CLI::App& verify = add("verify", verify_command, "Check every kernel at awkward sizes");
  verify.add_option("experiment", arguments.experiment, "All of them unless given")->type_name("");
  verify.add_option("NAME=VALUE", arguments.settings, "One case of your own, in place of the awkward ones")
      ->type_name("");
  verify.add_option("--device", arguments.device, "The best GPU unless given")->type_name("ID,...|all");

  CLI::App& report = add("report", report_command, "Write every lab's plots and timings into a folder");
  report.add_option("folder", arguments.folder, "Made if it is missing")->required()->type_name("");
  report.add_option("--device", arguments.device, "The best GPU unless given")->type_name("ID,...|all");
  report.add_flag("--quick", arguments.quick, "Small sizes");
  return commands;
}

int parse_and_run(int argc, char** argv, const std::vector<Backend>& backends) {
  if (argc <= 1) return run_window(argc, argv, backends);

  CLI::App program(
      "Runs, checks, times and draws GPU kernels. With no command, it opens the window, with the workspace, "
      "lesson or timing CSV that follows if there is one.",
      "gpu-explorer");
  program.set_version_flag("--version", fmt::format("gpu-explorer {}", program_version));
  program.footer(
      "A FILE of - is standard output.\nExit status: 0 done, 1 a result failed its check, 2 bad input, 3 the "
      "device is missing or failed, 130 interrupted.");
  program.require_subcommand(1);
  Arguments arguments;
  const auto commands = add_commands(program, arguments);

  std::vector<std::string> names;
  for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
  const std::string first = argv[1];
  const bool is_command = std::ranges::count(names, first) > 0;
  const bool is_file =
      first.find_first_of("./") != std::string::npos || std::filesystem::is_regular_file(first);
  if (!is_command && is_file && argc == 2) return run_window(argc, argv, backends);
  if (!is_command && !first.starts_with('-')) throw InputError(unknown_name("command", first, names));
  program.allow_extras(!is_command);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    if (!is_command)
      throw InputError(unknown_name("option", first, {"--help", "--version"}) +
                       ", or start with a command: " + listed(names));
    throw InputError(fmt::format("{}; see `gpu-explorer {} --help`", error.what(), first));
  }
  if (!is_command) throw InputError(fmt::format("{} must come after the command", in_quotes(first)));
  Engine engine(backends);
  return commands.at(program.get_subcommands().front())(engine, arguments);
}

}  // namespace

int run_program(int argc, char** argv, const std::vector<Backend>& backends) {
  try {
    const int status = parse_and_run(argc, argv, backends);
    if (std::fflush(stdout) != 0)
      throw InputError("cannot write standard output: " + std::generic_category().message(errno));
    return status;
  } catch (const std::exception& error) {
    std::fputs(("gpu-explorer: " + explain(error) + "\n").c_str(), stderr);
    return dynamic_cast<const DeviceError*>(&error) != nullptr ? device_failed : bad_input;
  }
}

}  // namespace gx::app
