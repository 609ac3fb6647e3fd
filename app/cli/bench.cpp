#include <fmt/format.h>

#include "app/cli/batch.h"
#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "app/cli/timing_inputs.h"
#include "app/cli/users_code.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/timings/timing_csv.h"
#include "compute/labs/experiments.h"
#include "compute/labs/shapes.h"
#include "compute/users/constants.h"
#include "ui/charts/library_ratios.h"
#include "ui/files/save_file.h"
#include "ui/session/recordings.h"

namespace gx::app {
namespace {

/// Numbers come before choices.
ui::Axes axes_of(const std::vector<Sweep>& sweeps) {
  ui::Axes axes(sweeps.size());
  std::ranges::transform(sweeps, axes.begin(), &Sweep::parameter);
  std::ranges::stable_sort(axes, {},
                           [](const ParameterSpec* axis) { return axis->kind == ParameterKind::choice; });
  return axes;
}

std::vector<std::string> sweeps_named(const Experiment& experiment, std::vector<std::string> sweeps) {
  for (std::string& sweep : sweeps) {
    if (sweep != shapes_name) continue;
    const Shapes* shapes = ordinary_shapes(experiment.name);
    if (shapes == nullptr)
      throw InputError(experiment.name + " has no list of ordinary shapes; give --sweep NAME=VALUES");
    sweep = shapes->sweep();
  }
  return sweeps;
}

std::string usual_view(const std::vector<Sweep>& sweeps, const ui::Axes& axes) {
  if (std::ranges::any_of(sweeps, &Sweep::in_step)) return ui::library_view;
  if (axes.size() == 2) return "heat-map";
  return axes.empty() || axes.front()->kind == ParameterKind::choice ? "kernels" : "sweep";
}

/// The recorded rows that belong on the chart: those of a like sweep, or else those of the same problems.
Records overlay(Records recorded, const Records& measured, const ui::Axes& axes, const std::string& view) {
  const std::string& experiment = measured.front()->experiment;
  if (view == "sweep" || view == "heat-map") {
    std::vector names{axes[0]->name};
    if (view == "heat-map") names.push_back(axes[1]->name);
    std::erase_if(recorded,
                  [&](const SharedRecord& record) { return !ui::is_swept_over(*record, experiment, names); });
    return recorded;
  }
  std::set<std::string> problems;
  for (const SharedRecord& record : measured) problems.insert(record->problem_key());
  return ui::latest_of(recorded, experiment, problems);
}

ui::Figure chart(const Records& measured, const Records& recorded, const ui::Axes& axes,
                 const std::string& view, const Arguments& arguments) {
  Records records = overlay(recorded, measured, axes, view);
  if (records.empty() && !recorded.empty())
    say(stderr, "The compared timings have nothing for these settings, so the plot shows none.");
  records.insert(records.begin(), measured.begin(), measured.end());
  if (view == ui::library_view) require_ratios(records, axes);
  return ui::timing_chart(view, records, axes, sweep_style(arguments), measured.back());
}

/// A missing one is left for the measurement to find, so that bad settings are reported before it.
std::vector<DeviceId> devices_named(Engine& engine, const std::string& ids) {
  if (ids == "all") return ids_of(engine.ask<Inventory>(FindDevices{ids}).devices);
  const std::vector<std::string> names = split(ids, ',');
  return {names.begin(), names.end()};
}

/// Each point against the recorded run of the same kernel and problem on a device of the same name.
void print_changes(std::FILE* stream, const Records& measured, const Records& recorded) {
  const auto key_of = [](const Record& record) {
    return record.device.title() + record.kernel.name + name_of(record.timing.cache) + record.problem_key();
  };
  std::map<std::string, std::map<std::string, SharedRecord>> earlier;
  for (const SharedRecord& record : recorded) {
    if (record->verdict.passed) earlier[key_of(*record)][record->recording] = record;
  }
  for (const SharedRecord& record : measured) {
    if (!record->verdict.passed) continue;
    for (const auto& [file, baseline] : earlier[key_of(*record)]) {
      say(stream, fmt::format("{} on {}, {}: {} against {} in {}", record->kernel.name, record->device.id,
                              record->title, compare_times(record->timing.kernel, baseline->timing.kernel),
                              baseline->time_text(), file));
    }
  }
}

void print_ratios(std::FILE* stream, const Records& measured, const ui::Axes& axes,
                  const Arguments& arguments) {
  for (const ui::RatioGroup& group : ui::LibraryRatios(measured, axes, arguments.with_transfers).groups)
    say(stream, (group.name + ": " + group.summary()).toStdString());
}

}  // namespace

ExitStatus bench_command(Engine& engine, const Arguments& arguments) {
  const std::vector<Program> sources = read_sources(arguments);
  const Experiment& experiment =
      with_constants(find_experiment(all_experiments(), arguments.experiment), sources);
  const std::vector<std::string> sweep_texts = sweeps_named(experiment, arguments.sweeps);
  const std::vector<Sweep> sweeps = parse_sweeps(experiment, sweep_texts);
  const Settings settings = settings_for(arguments, sources);
  const ui::Axes axes = axes_of(sweeps);
  const std::string view = arguments.view.empty() ? usual_view(sweeps, axes) : arguments.view;
  require_chart(view, axes, "a --sweep, such as n=2^10..2^20:x2");
  const ui::ExportOptions plot = plot_options(arguments);
  if (!(arguments.time_limit > 0)) throw InputError("--time-limit takes a number of seconds above zero");
  Destinations destinations(arguments);
  const Records recorded = open_timings(arguments);

  destinations.protect(arguments.sources);

  std::vector<std::string> kernels = split(arguments.kernel, ',');
  if (view == ui::library_view && arguments.kernel.empty() && sources.empty()) kernels = {"library", "tuned"};
  for (const Program& source : sources) kernels.push_back(source.title());
  const Measure request{.experiment = experiment.name,
                        .settings = settings,
                        .devices = devices_named(engine, devices_for(engine, arguments, sources)),
                        .kernels = {kernels.begin(), kernels.end()},
                        .sweeps = sweep_texts,
                        .cache = arguments.cache == "hot" ? Cache::hot : Cache::cold,
                        .time_limit_ms = 1000 * arguments.time_limit,
                        .needs_every_kernel = true,
                        .sources = sources};
  std::vector<Omission> omissions;
  const Listener take =
      listener_of([](const Settled& settled) { say_readings(settled.setup.parameters); },
                  [&](const Omission& absentee) {
                    omissions.push_back(absentee);
                    say(stderr, (absentee.point.empty() ? absentee.kernel : absentee.point) +
                                    " is left out: " + absentee.cause.message);
                  });
  std::vector<GrowingCsv> files;
  if (arguments.csv) files.emplace_back(*arguments.csv, timing_csv);
  if (arguments.samples) files.emplace_back(*arguments.samples, samples_csv);
  Batch batch(destinations.summary(), std::move(files));
  const Records records = batch.run(engine, request, take);

  batch.finish_files(destinations);
  if (view == ui::library_view) print_ratios(destinations.summary(), records, axes, arguments);
  print_changes(destinations.summary(), records, recorded);
  std::ranges::copy(batch.omissions(), std::back_inserter(omissions));
  if (arguments.json) {
    destinations.attempt(
        [&] { ui::save_file("-", bench_json(records, omissions, batch.was_cut_short()) + '\n'); });
  }
  if (arguments.plot && !records.empty())
    destinations.attempt(
        [&] { save_plot(chart(records, recorded, axes, view, arguments), *arguments.plot, plot); });
  return destinations.status(batch.status());
}

}  // namespace gx::app
