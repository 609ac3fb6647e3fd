#include <fmt/format.h>
#include <unistd.h>

#include "app/cli/destinations.h"
#include "app/cli/interruption.h"
#include "app/cli/json.h"
#include "app/cli/simulation_text.h"
#include "app/cli/terminal.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "ui/charts/counts_view.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

/// A script is never asked, and so must say --unconfined.
bool agrees_to_no_confinement(const std::string& lack) {
  const std::string risk =
      fmt::format("This system cannot keep the program away from your files and the network, as {}.", lack);
  if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0)
    throw DeviceError(risk + " If you trust the program, add --unconfined.");
  fmt::print(stderr, "{} Run it anyway? [y/N] ", risk);
  std::array<char, 100> answer{};
  return std::fgets(answer.data(), answer.size(), stdin) != nullptr && std::tolower(answer[0]) == 'y';
}

void say_summary(std::FILE* stream, const ProgramRun& run) {
  say_counts(stream, run.simulation);
  say_findings(stream, run.simulation);
  if (run.exit_code.value_or(0) != 0)
    say(stream, fmt::format("The program's exit code was {}.", *run.exit_code));
}

void say_refusal(const ProgramRun& run) {
  if (!run.compiler_messages.empty()) return say(stderr, std::string(trimmed(run.compiler_messages)));
  say_findings(stderr, run.simulation);
}

}  // namespace

ExitStatus trace_command(Engine& engine, const Arguments& arguments) {
  constexpr double a_day = 86400;
  if (!(arguments.program_time_limit > 0 && arguments.program_time_limit <= a_day))
    throw InputError("--time-limit takes a number of seconds above 0, up to 86400");
  if (const std::string counts = ui::counts_view().name; !arguments.view.empty() && arguments.view != counts)
    throw InputError(unknown_name("trace view", arguments.view, {counts}));
  const ui::ExportOptions plot = plot_options(arguments);
  Destinations destinations(arguments);
  destinations.protect({arguments.program});
  Program program = read_program(arguments.program);
  program.arguments = arguments.program_arguments;
  program.time_limit_s = arguments.program_time_limit;
  program.reads_input = arguments.program != "-";
  if (const std::string lack = lack_of_confinement(); !lack.empty()) {
    program.unconfined = arguments.unconfined || agrees_to_no_confinement(lack);
    if (!program.unconfined) return interrupted;
  }

  SharedProgramRun run;
  ProgressLine progress;
  const Listener take =
      listener_of([&](const Status& status) { progress.show(status.text); },
                  [&](const Printed& printed) {
                    if (arguments.json) return;
                    progress.clear();
                    pass_on(printed.to_error ? stderr : destinations.summary(), printed.text);
                  },
                  [&](const SharedProgramRun& finished) { run = finished; });
  try {
    engine.serve(std::move(program), take, Interruption().token());
  } catch (const Stopped&) {
    return interrupted;
  }
  progress.clear();

  if (arguments.json) destinations.attempt([&] { ui::save_file("-", program_json(*run) + '\n'); });
  if (run->is_refused()) return say_refusal(*run), bad_input;
  if (!arguments.json) say_summary(destinations.summary(), *run);
  if (arguments.plot) {
    destinations.attempt(
        [&] { save_plot(ui::counts_figure(run->name, run->simulation), *arguments.plot, plot); });
  }
  return destinations.status(run->simulation.first_error() == nullptr ? done : check_failed);
}

}  // namespace gx::app
