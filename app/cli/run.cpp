#include <fmt/format.h>

#include <filesystem>

#include "app/cli/destinations.h"
#include "app/cli/json.h"
#include "app/cli/simulation_text.h"
#include "app/cli/terminal.h"
#include "app/cli/users_code.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/data/npy.h"
#include "compute/io/settings.h"
#include "compute/labs/experiments.h"
#include "ui/files/save_file.h"
#include "ui/inside/views.h"
#include "ui/labs/views.h"

namespace gx::app {
namespace {

constexpr const char* next_line = "\n           ";

struct OutputFile {
  std::string path;
  /// Unset for the main output.
  std::optional<std::string> name;
  std::size_t output = 0;
  /// Set if it names a view that is the table of a sweep, and no output.
  std::optional<ui::View> table;

  [[nodiscard]] bool is_npy() const { return lowercase(path).ends_with(".npy"); }
};

std::size_t find_output(const std::optional<std::string>& name, const Setup& setup) {
  std::vector<std::string> names;
  for (const Output& output : setup.problem->outputs(Arrays(setup.problem->buffers().size())))
    names.push_back(output.name);
  if (names.empty()) throw InputError(setup.experiment->name + " has no outputs; leave --output out");
  const std::string wanted = name.value_or(names.front());
  const auto found = std::ranges::find(names, wanted);
  if (found == names.end()) throw InputError(unknown_name("output", wanted, names));
  return found - names.begin();
}

OutputFile parse_output(const std::string& argument, const Experiment& experiment) {
  OutputFile file{argument};
  // An = after a dot or a slash is part of the path.
  if (const auto mark = argument.find_first_of("=./"); mark != std::string::npos && argument[mark] == '=')
    file = {argument.substr(mark + 1), argument.substr(0, mark)};
  const std::string suffix = lowercase(std::filesystem::path(file.path).extension().string());
  if (!suffix.empty() && suffix != ".csv" && suffix != ".txt" && suffix != ".npy") {
    throw InputError("cannot save an output as " + file.path + "; end its name in .csv or .npy");
  }
  for (const ui::View& view : ui::views_of(experiment.name)) {
    if (view.name == file.name && view.sheet && !view.extras.plan.empty()) file.table = view;
  }
  return file;
}

Output output_for(const OutputFile& file, const Result& result) {
  if (!file.table) return result.outputs().at(file.output);
  if (file.table->sheet(result).rows == 0) throw InputError(file.table->caption(result).toStdString());
  return {file.table->name, 0, [&] { return file.table->sheet(result); }};
}

/// Says so if a batch of the sweep was refused or was wrong, since the table then merely stops.
bool is_sweep_right(const std::vector<OutputFile>& files, const Result& result) {
  for (const OutputFile& file : files) {
    if (!file.table || result.variants.empty()) continue;
    const SharedResult& last = result.variants.back().result;
    if (!last || !last->record.verdict.passed) say(stderr, file.table->caption(result).toStdString());
    return !last || last->record.verdict.passed;
  }
  return true;
}

void save_output(const OutputFile& file, const Output& output) {
  const OutputValue value = output.value();
  if (!file.is_npy())
    return ui::save_file(file.path, [&](const Sink& sink) { write_output_csv(value, sink); });
  const Array* array = std::get_if<Array>(&value);
  if (const auto* hex = std::get_if<Hex>(&value)) array = &hex->bytes;
  if (const auto* list = std::get_if<WithGaps>(&value)) array = &list->numbers;
  if (array == nullptr)
    throw InputError(
        fmt::format("{} is not an array, so it cannot go into {}; use .csv", output.name, file.path));
  ui::save_file(file.path, [array](const Sink& sink) {
    sink(npy_header(*array));
    sink({array->data<char>(), static_cast<std::size_t>(array->bytes())});
  });
}

ui::View choose_view(const Experiment& experiment, const std::string& name, const DeviceId& device,
                     bool is_users) {
  std::vector<std::string> names;
  for (const ui::View& view : ui::views_on(device, ui::views_of(experiment.name), is_users)) {
    if (view.name == name && view.extras.measured && device.backend() == Backend::sim)
      throw InputError("the " + name + " view compares times, and sim has none; choose another device");
    if (name.empty() || view.name == name) return view;
    names.push_back(view.name);
  }
  if (std::ranges::count(ui::views_on(Backend::sim, {}), name, &ui::View::name) > 0)
    throw InputError("only the simulator has " + (name == "counts" ? name : "the view " + name) +
                     "; add --device sim");
  throw InputError(unknown_name(experiment.name + " view", name, names));
}

ui::Figure figure_of(const ui::View& view, const SharedResult& result) {
  if (view.needs_trace && result->trace.empty()) {
    throw InputError(fmt::format(
        "the {} view needs no --kernel, or one that records its steps; and of an array, 1 to {} values",
        view.name, largest_trace));
  }
  return view.figure(result);
}

std::string remarks_text(const Remarks& remarks) {
  std::vector<std::string> lines;
  for (Index i = 0; i < remarks.count; ++i) {
    if (!remarks.at(i).empty()) lines.push_back(fmt::format("row {}: {}", i + 1, remarks.at(i)));
  }
  return lines.empty() ? "none" : fmt::to_string(fmt::join(lines, next_line));
}

std::string output_text(const Output& output) {
  constexpr Index longest_shown = 512;
  if (output.elements > longest_shown) {
    return fmt::format("{}; write them with --output {}=FILE",
                       counted(static_cast<double>(output.elements), "value"), output.name);
  }
  const OutputValue value = output.value();
  if (std::holds_alternative<std::monostate>(value)) return "none";
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* remarks = std::get_if<Remarks>(&value)) return remarks_text(*remarks);
  const auto* array = std::get_if<Array>(&value);
  const bool in_lines = std::holds_alternative<Hex>(value) || (array != nullptr && array->shape().size() > 1);
  const char* between_cells = array != nullptr ? ", " : "=";
  const char* between_rows = in_lines ? next_line : ", ";

  std::string csv;
  write_output_csv(value, [&](std::string_view piece) { csv += piece; });
  std::vector<std::string> rows = split(trimmed(csv), '\n');
  for (std::string& row : rows)
    row = row == "\"\"" ? "none" : fmt::to_string(fmt::join(split(row, ','), between_cells));
  return fmt::to_string(fmt::join(rows, between_rows));
}

bool is_in_words(const OutputValue& value) {
  return std::holds_alternative<std::string>(value) || std::holds_alternative<Fields>(value);
}

std::string summary_text(const Result& result, bool with_outputs) {
  const Record& record = result.record;
  std::string text =
      fmt::format("{}, by {} on {}\n", record.title, record.kernel.name, record.device.title());
  for (const Output& output : with_outputs ? result.outputs() : std::vector<Output>()) {
    // What is not a number tells of our own kernels, such as the BLAS call that they make.
    const bool is_left_out = output.on_request || (record.kernel.users_source && output.elements <= 32 &&
                                                   is_in_words(output.value()));
    if (!is_left_out) text += fmt::format("{:<10} {}\n", output.name, output_text(output));
  }
  text += record.verdict.summary();
  if (!record.verdict.passed || result.simulation) return text;
  const std::string rate = record.headline_rate();
  return text + fmt::format("\nKernel {}{}; upload {}, download {}", record.time_text(),
                            rate.empty() ? "" : ", " + rate, format_time(record.timing.upload_ms),
                            format_time(record.timing.download_ms));
}

/// Only a person at a terminal is asked before a long run, so that a script never waits for an answer. A
/// script is still told of a long simulation. Null if they decline.
SharedResult run_if_agreed(Engine& engine, Run request, const Listener& hear) {
  SharedResult result;
  const auto keep_result = [&](const Reply& reply) {
    hear(reply);
    if (const auto* newest = std::get_if<SharedResult>(&reply)) result = *newest;
  };
  const bool is_script = !is_with_a_person();
  request.patient = is_script && request.device.backend() != Backend::sim;
  try {
    engine.serve(request, keep_result);
  } catch (const TooLong& forecast) {
    if (is_script) say(stderr, forecast.what());
    request.patient = true;
    if (is_script || agrees_to(std::string(forecast.what()) + ". Run it anyway?"))
      engine.serve(request, keep_result);
  }
  return result;
}

void report(const Result& result, const Arguments& arguments, Destinations& destinations) {
  if (arguments.json) destinations.attempt([&] { ui::save_file("-", result_json(result) + '\n'); });
  if (!arguments.json) pass_on(destinations.summary(), result.printed);
  if (!arguments.json || !result.record.verdict.passed)
    say(destinations.summary(), summary_text(result, destinations.summary() == stdout));
  if (const auto& simulation = result.simulation; simulation && !arguments.json) {
    say_counts(destinations.summary(), *simulation);
    say_findings(destinations.summary(), *simulation);
  }
}

std::string progress_text(const ui::View& view, const Result& so_far) {
  if (view.progress) return view.progress(so_far).toStdString();
  const std::string run = fmt::format("Run {} for the ", so_far.variants.size() + 1);
  return run + (so_far.extras == view.extras ? view.name + " view" : "table");
}

ExitStatus run_kernel(Engine& engine, const Arguments& arguments, Run request) {
  const Experiment& experiment = find_experiment(all_experiments(), arguments.experiment);
  const bool is_users = std::ranges::count(request.sources, request.kernel.text(), &Program::title) > 0;
  const ui::View view = choose_view(experiment, arguments.view, request.device, is_users);
  const ui::ExportOptions plot = plot_options(arguments);
  if (arguments.plot) request.extras = view.extras;
  if (arguments.plot && view.is_inside) request.focus = focus_of(arguments);
  request.follows_errors = !arguments.launch && !arguments.block;
  request.wants_trace = arguments.plot && view.needs_trace && arguments.kernel.empty();
  std::vector<OutputFile> files;
  std::vector<std::string> paths;
  for (const std::string& output : arguments.outputs) {
    const OutputFile& file = files.emplace_back(parse_output(output, experiment));
    paths.push_back(file.path);
    if (file.table) request.extras = file.table->extras;
  }
  Destinations destinations(arguments, paths);
  destinations.protect(arguments.sources);

  ProgressLine progress;
  const Listener take = listener_of(
      [&](const Settled& settled) {
        for (OutputFile& file : files) file.output = file.table ? 0 : find_output(file.name, settled.setup);
        say_readings(settled.setup.parameters);
      },
      [&](const Status& status) {
        if (request.device.backend() == Backend::sim) progress.show(status.text);
      },
      [&](const SharedResult& so_far) {
        if (so_far->complete) return progress.clear();
        progress.show(progress_text(view, *so_far));
      });
  const SharedResult result = run_if_agreed(engine, request, take);
  if (!result) return interrupted;

  report(*result, arguments, destinations);
  for (const OutputFile& file : files)
    destinations.attempt([&] { save_output(file, output_for(file, *result)); });
  const bool passed = is_sweep_right(files, *result) && result->record.verdict.passed;
  if (arguments.plot) {
    destinations.attempt([&] {
      if (result->simulation) require_focus(arguments, *result->simulation);
      save_plot(figure_of(view, result), *arguments.plot, plot);
    });
  }
  return destinations.status(passed ? done : check_failed);
}

}  // namespace

ExitStatus run_command(Engine& engine, const Arguments& arguments) {
  Run request{arguments.experiment, parse_settings(arguments.settings), arguments.device, arguments.kernel};
  request.sources = read_sources(arguments);
  request.rival = arguments.beside;
  if (request.sources.empty()) return run_kernel(engine, arguments, request);
  std::vector<Program> in_turn = request.sources;
  if (!arguments.kernel.empty() || arguments.view == ui::side_by_side_view().name) {
    in_turn.resize(1);
    if (request.rival.empty() && request.sources.size() > 1) request.rival = request.sources[1].title();
  }
  if (in_turn.size() > 1 && (arguments.plot || !arguments.outputs.empty()))
    throw InputError(
        "--plot and --output take one kernel's result; give one --source, or name it with --kernel");
  // One that does not compile keeps no other from running.
  ExitStatus worst = done;
  for (const Program& source : in_turn) {
    request.settings = settings_for(arguments, {source});
    request.device = devices_for(engine, arguments, {source});
    request.kernel = arguments.kernel.empty() ? source.title() : arguments.kernel;
    try {
      worst = std::max(worst, run_kernel(engine, arguments, request));
    } catch (const RefusedCode& refusal) {
      say(stderr, std::string("gpu-explorer: ") + refusal.what());
      if (arguments.json) ui::save_file("-", refusal_json(source.title(), refusal.findings()) + '\n');
      worst = std::max(worst, bad_input);
    }
  }
  return worst;
}

}  // namespace gx::app
