#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <QScopeGuard>

#include <atomic>
#include <filesystem>

#include "app/cli/commands.h"
#include "app/cli/connecting.h"
#include "app/cli/terminal.h"
#include "app/window/window.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/core/version.h"
#include "compute/remote/linked_engine.h"
#include "ui/charts/timing_charts.h"

namespace gx::app {
namespace {

using Command = ExitStatus (*)(Engine&, const Arguments&);

/// `form` is how --help shows its value, such as FILE.
CLI::Option* add_option(CLI::App& command, const char* name, const char* form, auto& value,
                        const std::string& help) {
  return command.add_option(name, value, help)->type_name(form);
}

CLI::Option* add_operand(CLI::App& command, const char* name, auto& value, const char* help) {
  return add_option(command, name, "", value, help);
}

/// It may be given several times, with one value each.
void add_repeated(CLI::App& command, const char* name, const char* form, std::vector<std::string>& values,
                  const char* help) {
  add_option(command, name, form, values, help)->allow_extra_args(false);
}

void add_choice(CLI::App& command, const char* name, std::string& value,
                const std::vector<std::string>& choices, const char* help) {
  add_option(command, name, "", value, help)->check(CLI::IsMember(choices));
}

void add_problem_options(CLI::App& command, Arguments& arguments) {
  add_operand(command, "experiment", arguments.experiment, "One of those that `list` shows")->required();
  add_operand(command, "NAME=VALUE", arguments.settings,
              "Such as n=2^20, values=1,2,3, a=\"1 2; 3 4\" or values=@FILE");
}

void add_plot_options(CLI::App& command, Arguments& arguments, const std::string& views) {
  add_option(command, "--plot", "FILE", arguments.plot, "Draw into a .png, .pdf or .svg file");
  add_option(command, "--view", "NAME", arguments.view, views);
  add_option(command, "--plot-size", "WxH", arguments.plot_size, "In pixels; 1200x675 unless given");
  add_option(command, "--plot-scale", "X", arguments.plot_scale,
             "A PNG's pixels for each of those, such as 2");
  add_option(command, "--plot-font-size", "PT", arguments.plot_font_size,
             "Of the labels, in points; 9 unless given");
  add_option(command, "--plot-title", "TEXT", arguments.plot_title, "In place of the plot's own title");
  command.add_flag("--plot-bare", arguments.plot_bare, "No title, caption or foot, as for a paper");
  add_choice(command, "--theme", arguments.theme, {"light", "dark", "print"}, "The plot's colours");
}

void add_chart_options(CLI::App& command, Arguments& arguments) {
  add_plot_options(command, arguments, "kernels, sweep, heat-map, versus-library, roofline or samples");
  const std::vector<std::string> metrics(ui::metric_names.begin(), ui::metric_names.end());
  const std::vector<std::string> scales(ui::scale_names.begin(), ui::scale_names.end());
  add_choice(command, "--metric", arguments.metric, metrics, "What a sweep or heat map shows");
  add_choice(command, "--x-scale", arguments.x_scale, scales, "Of the swept parameter");
  add_choice(command, "--y-scale", arguments.y_scale, scales, "Of the metric");
  command.add_flag("--with-transfers", arguments.with_transfers,
                   "Add the upload and download to that metric");
}

void add_unconfined(CLI::App& command, Arguments& arguments) {
  command.add_flag("--unconfined", arguments.unconfined,
                   "Run your code even if this system cannot confine it");
}

void add_remote(CLI::App& command, Arguments& arguments) {
  CLI::Option* remote =
      add_option(command, "--remote", "PREFIX", arguments.remote,
                 "Such as \"ssh gpu1\": adds that machine's devices, as remote:cuda and so on");
  command
      .add_flag("--copy-agent", arguments.copy_agent, "Copy the agent there if it is missing, without asking")
      ->needs(remote);
}

void add_sources(CLI::App& command, Arguments& arguments) {
  add_repeated(command, "--source", "FILE", arguments.sources,
               "A kernel of your own, as .cu or .cl; `starter` prints one");
  add_unconfined(command, arguments);
}

/// For the simulator's views.
void add_probe_options(CLI::App& command, Arguments& arguments) {
  add_option(command, "--launch", "N", arguments.launch, "The launch that a simulator's view shows, from 1")
      ->check(CLI::PositiveNumber);
  add_option(command, "--block", "N", arguments.block, "Its block, from 0, with x running fastest")
      ->check(CLI::NonNegativeNumber);
  add_option(command, "--thread", "N", arguments.thread, "That block's thread, likewise")
      ->check(CLI::Range(0, 1023));
  add_option(command, "--line", "N", arguments.line, "The line of source to show it on")
      ->check(CLI::PositiveNumber);
}

void add_starter(CLI::App& starter, Arguments& arguments) {
  add_operand(starter, "experiment", arguments.experiment,
              "reduce, scan, sort, gemm, transpose, black-scholes, or an exercise")
      ->required();
  add_operand(starter, "NAME=VALUE", arguments.settings, "What it is to solve, such as type=i32");
  add_option(starter, "--kernel", "NAME", arguments.kernel,
             "A textbook rung to copy; an empty kernel unless given");
  add_option(starter, "--device", "ID", arguments.device, "opencl gives OpenCL C; CUDA unless given");
}

void add_grade(CLI::App& grade, Arguments& arguments) {
  add_operand(grade, "exercise", arguments.experiment, "One that `exercises` lists, or a file of your own")
      ->required();
  add_operand(grade, "FILE|FOLDER", arguments.hand_ins,
              "The hand-ins; a folder stands for every .cu file in or below it")
      ->required();
  add_option(grade, "--device", "ID", arguments.device, "sim unless given");
  add_option(grade, "--csv", "FILE", arguments.csv, "Write a row for each hand-in");
  add_option(grade, "--html", "FOLDER", arguments.html, "Write a page of feedback for each");
  add_option(grade, "--seed", "N", arguments.seed, "Repeat an earlier grading; fresh inputs unless given")
      ->check(CLI::Range(0, INT32_MAX));
  grade.add_flag("--json", arguments.json, "Print one JSON object");
  add_unconfined(grade, arguments);
}

void add_lesson(CLI::App& lesson, Arguments& arguments) {
  add_operand(lesson, "FILE", arguments.lesson,
              "Or the name of one of ours, which it lists if you give none");
  add_option(lesson, "--export", "FILE", arguments.handout, "Write a handout, as .pdf or .html");
  lesson.add_flag("--notes", arguments.with_notes, "Put the speaker's notes in it");
  lesson.add_flag("--run-code", arguments.run_code, "Allow the code that the lesson holds to run");
  add_option(lesson, "--device", "ID", arguments.device, "The best GPU unless given");
  add_unconfined(lesson, arguments);
}

void add_run(CLI::App& run, Arguments& arguments) {
  add_problem_options(run, arguments);
  add_option(run, "--device", "ID", arguments.device,
             "Such as cuda, opencl:0, cpu or sim; the best GPU unless given");
  add_option(run, "--kernel", "NAME", arguments.kernel, "A kernel's name, library or tuned");
  run.add_flag("--json", arguments.json, "Print one JSON object");
  add_repeated(run, "--output", "[NAME=]FILE", arguments.outputs, "Write an output as .csv or .npy");
  add_plot_options(run, arguments, "One of the views that `list EXPERIMENT` shows");
  add_sources(run, arguments);
  add_probe_options(run, arguments);
  add_option(run, "--beside", "NAME", arguments.beside, "The other kernel of the view side-by-side");
}

void add_trace(CLI::App& trace, Arguments& arguments) {
  add_operand(trace, "PROGRAM.cu", arguments.program, "A whole CUDA program, with main()")->required();
  add_operand(trace, "ARGUMENT", arguments.program_arguments,
              "For its main(); put -- before one that starts with -");
  trace.add_flag("--json", arguments.json, "Print one JSON object");
  add_option(trace, "--time-limit", "SECONDS", arguments.program_time_limit,
             "How long it may run; 60 unless given");
  add_unconfined(trace, arguments);
  add_plot_options(trace, arguments, "counts, threads, memory, banks, races or occupancy");
  add_probe_options(trace, arguments);
}

void add_bench(CLI::App& bench, Arguments& arguments) {
  add_problem_options(bench, arguments);
  add_option(bench, "--device", "ID,...|all", arguments.device, "The best GPU unless given");
  add_option(bench, "--kernel", "NAME,...|all", arguments.kernel, "library, or else tuned, unless given");
  add_repeated(bench, "--sweep", "NAME=VALUES", arguments.sweeps,
               "Such as n=2^10..2^28:x2, rate=0..0.1:0.02, type=f32,f64, m,n=64x8,8x64 or the word shapes");
  add_choice(bench, "--cache", arguments.cache, {"cold", "hot"},
             "cold, the default, flushes it before each sample");
  add_option(bench, "--csv", "FILE", arguments.csv, "Write the timings");
  add_option(bench, "--samples", "FILE", arguments.samples, "Write every sample as CSV");
  add_option(bench, "--time-limit", "SECONDS", arguments.time_limit,
             "A sweep drops a kernel before one run takes longer; 2 unless given");
  add_repeated(bench, "--compare", "FILE", arguments.timing_files,
               "A timing file to overlay, or h200 for the program's own");
  bench.add_flag("--json", arguments.json, "Print one JSON object");
  add_chart_options(bench, arguments);
  add_sources(bench, arguments);
}

void add_plot(CLI::App& plot, Arguments& arguments) {
  add_operand(plot, "FILE", arguments.timing_files,
              "A timing CSV, nvbench's or Google Benchmark's CSV or JSON, or h200")
      ->required();
  add_option(plot, "--csv", "FILE", arguments.csv, "Write the rows as a timing CSV");
  add_option(plot, "--experiment", "NAME", arguments.experiment,
             "Only its rows. A plot shows the first unless given");
  add_option(plot, "--kernel", "NAME,...", arguments.kernel, "Only these kernels or benchmarks");
  add_option(plot, "--device", "ID,...", arguments.device, "Only these devices");
  add_repeated(plot, "--where", "NAME=VALUE,...", arguments.conditions,
               "Only rows with this value of a parameter");
  add_repeated(plot, "--against", "NAME", arguments.against, "The parameter along x; twice for a heat map");
  add_chart_options(plot, arguments);
}

void add_compare(CLI::App& compare, Arguments& arguments) {
  add_operand(compare, "FILES", arguments.timing_files,
              "The old and the new timings, of any kind that `plot` reads")
      ->required()
      ->expected(2);
  add_option(compare, "--fail-slower", "PERCENT", arguments.fail_slower,
             "Exit with 1 if a row is slower beyond noise and this, such as 5%");
  compare.add_flag("--json", arguments.json, "Print one JSON object");
}

std::map<CLI::App*, Command> add_commands(CLI::App& program, Arguments& arguments) {
  std::map<CLI::App*, Command> commands;
  const auto add = [&](const char* name, Command command, const char* help) -> CLI::App& {
    return *commands.emplace(program.add_subcommand(name, help), command).first->first;
  };
  CLI::App& devices = add("devices", devices_command, "What was found, and why a back end is missing");
  devices.add_flag("--json", arguments.json, "Print a JSON list of those that can be measured");
  devices.add_flag("--with-simulator", arguments.with_simulator, "Add the simulator to that list");

  CLI::App& list = add("list", list_command, "The experiments, or one's parameters, kernels and views");
  add_operand(list, "experiment", arguments.experiment, "The one to describe");
  list.add_flag("--json", arguments.json, "Print JSON");

  add_run(add("run", run_command, "One checked run, with its outputs and picture"), arguments);
  add_trace(add("trace", trace_command, "Run a CUDA program on the simulator, with its bugs and counts"),
            arguments);
  add_starter(add("starter", starter_command, "Print a file to start a kernel of your own from"), arguments);
  add_operand(add("exercises", exercises_command, "The exercises, or one's task, goals and hints"),
              "exercise", arguments.experiment, "The one to describe");
  add_grade(add("grade", grade_command, "Check hand-ins against an exercise"), arguments);
  add_lesson(add("lesson", lesson_command, "Check a lesson by playing it, or write it as a handout"),
             arguments);
  add_bench(add("bench", bench_command, "Measure kernels, across devices and parameter values"), arguments);
  add_plot(add("plot", plot_command, "Draw, list or convert timing files, with no run"), arguments);
  add_compare(add("compare", compare_command, "Set two timing files against each other"), arguments);

  CLI::App& verify = add("verify", verify_command, "Check every kernel at awkward sizes");
  add_operand(verify, "experiment", arguments.experiment, "All of them unless given");
  add_operand(verify, "NAME=VALUE", arguments.settings, "One case of your own, in place of the awkward ones");
  add_option(verify, "--device", "ID,...|all", arguments.device, "The best GPU unless given");
  add_sources(verify, arguments);

  CLI::App& report = add("report", report_command, "Write every lab's plots and timings into a folder");
  add_operand(report, "folder", arguments.folder, "Made if it is missing")->required();
  add_option(report, "--device", "ID,...|all", arguments.device, "The best GPU unless given");
  report.add_flag("--quick", arguments.quick, "Small sizes");
  for (const char* name : {"devices", "list", "run", "grade", "lesson", "bench", "verify", "report"})
    add_remote(*program.get_subcommand(name), arguments);
  return commands;
}

/// Compilers and runtimes inside drivers call exit(1) when they give up, which would mean a wrong result.
ExitStatus run_guarded(Command command, const Arguments& arguments, const Backends& backends) {
  static std::atomic<bool> running;
  running = true;
  const QScopeGuard ended([] { running = false; });
  std::atexit([] {
    if (!running) return;
    std::fflush(stdout);
    std::fputs("gpu-explorer: a driver or library ended the program\n", stderr);
    std::_Exit(device_failed);
  });
  remote::LinkedEngine engine(backends);
  if (arguments.remote) connect(engine, arguments);
  return command(engine, arguments);
}

int parse_and_run(int argc, char** argv, const Backends& backends) {
  if (std::getenv("GPU_EXPLORER_ASKS") != nullptr) return ask_for_login(argc, argv);
  if (argc <= 1 || (argc == 3 && argv[1] == std::string_view("--remote")))
    return run_window(argc, argv, backends);

  CLI::App program(
      "Runs, checks, times and draws GPU kernels. With no command, it opens the window, with the workspace, "
      "lesson or timing CSV that follows if there is one, or with --remote PREFIX.",
      "gpu-explorer");
  program.set_version_flag("--version", fmt::format("gpu-explorer {}", program_version));
  program.footer(
      "A FILE of - is standard output.\nExit status: 0 done, 1 a result failed its check, regressed or has "
      "an error, 2 bad input, 3 the device is missing or failed, 130 interrupted.");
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
  return run_guarded(commands.at(program.get_subcommands().front()), arguments, backends);
}

}  // namespace

int run_program(int argc, char** argv, const Backends& backends) {
  try {
    const int status = parse_and_run(argc, argv, backends);
    if (status == done) require_text_written();
    return status;
  } catch (const Stopped&) {
    return interrupted;
  } catch (const std::exception& error) {
    say(stderr, "gpu-explorer: " + explain(error));
    return dynamic_cast<const DeviceError*>(&error) != nullptr ? device_failed : bad_input;
  }
}

}  // namespace gx::app
