#include <fmt/format.h>

#include "app/cli/destinations.h"
#include "app/cli/interruption.h"
#include "app/cli/json.h"
#include "app/cli/simulation_text.h"
#include "app/cli/terminal.h"
#include "app/cli/users_code.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "ui/charts/counts_view.h"
#include "ui/files/save_file.h"
#include "ui/inside/views.h"

namespace gx::app {
namespace {

ui::View choose_view(const std::string& name) {
  std::vector<std::string> names;
  for (const ui::View& view : ui::program_views()) {
    if (name.empty() || view.name == name) return view;
    names.push_back(view.name);
  }
  throw InputError(unknown_name("trace view", name, names));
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
  const ui::View view = choose_view(arguments.view);
  const ui::ExportOptions plot = plot_options(arguments);
  Destinations destinations(arguments);
  destinations.protect({arguments.program});
  Program program = confined_or_agreed(read_program(arguments.program), arguments);
  program.arguments = arguments.program_arguments;
  program.time_limit_s = arguments.program_time_limit;
  program.reads_input = arguments.program != "-";
  if (arguments.plot && !arguments.view.empty() && view.name != ui::counts_view().name)
    program.focus = focus_of(arguments);
  program.follows_errors = !arguments.launch && !arguments.block;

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
  engine.serve(std::move(program), take, Interruption().token());
  progress.clear();

  if (arguments.json) destinations.attempt([&] { ui::save_file("-", program_json(*run) + '\n'); });
  if (run->is_refused()) return say_refusal(*run), bad_input;
  if (!arguments.json) say_summary(destinations.summary(), *run);
  if (arguments.plot) {
    destinations.attempt([&] {
      require_focus(arguments, run->simulation);
      save_plot(view.of_program(run), *arguments.plot, plot);
    });
  }
  return destinations.status(run->simulation.first_error() == nullptr ? done : check_failed);
}

}  // namespace gx::app
