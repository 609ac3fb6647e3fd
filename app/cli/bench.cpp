#include <fmt/format.h>

#include "app/cli/batch.h"
#include "app/cli/destinations.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/experiments.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/io/timing_csv.h"
#include "ui/charts/timing_charts.h"
#include "ui/shell/recordings.h"
#include "ui/shell/save_file.h"

namespace gx::app {
namespace {

using Axes = std::vector<const ParameterSpec*>;

/// Numbers come before choices.
Axes axes_of(const std::vector<Sweep>& sweeps) {
  Axes axes(sweeps.size());
  std::ranges::transform(sweeps, axes.begin(), &Sweep::parameter);
  std::ranges::stable_sort(axes, {},
                           [](const ParameterSpec* axis) { return axis->kind == ParameterKind::choice; });
  return axes;
}

std::string choose_view(const std::string& view, const Axes& axes) {
  const std::vector<std::string> views{"kernels", "sweep", "heat-map", "roofline", "samples"};
  if (view.empty() && axes.size() == 2) return "heat-map";
  if (view.empty()) return axes.empty() || axes.front()->kind == ParameterKind::choice ? "kernels" : "sweep";
  if (std::ranges::count(views, view) == 0) throw InputError(unknown_name("bench view", view, views));
  if (view == "sweep" && axes.empty())
    throw InputError("the sweep view needs a --sweep, such as n=2^10..2^20:x2");
  if (view == "heat-map" && axes.size() < 2)
    throw InputError("the heat-map view needs --sweep twice, for two parameters");
  return view;
}

ui::SweepStyle style_of(const Arguments& arguments) {
  const auto place = [](const ui::ChoiceNames& names, const std::string& name) {
    return std::ranges::find(names, name) - names.begin();
  };
  return {static_cast<ui::Metric>(place(ui::metric_names, arguments.metric)),
          static_cast<ui::Scale>(place(ui::scale_names, arguments.x_scale)),
          static_cast<ui::Scale>(place(ui::scale_names, arguments.y_scale)), arguments.with_transfers};
}

/// The recorded rows that belong on the chart: those of a like sweep, or else those of the same problems.
Records overlay(const Records& recorded, const Records& measured, const Axes& axes, const std::string& view) {
  if (view == "sweep" || view == "heat-map") {
    std::vector names{axes[0]->name};
    if (view == "heat-map") names.push_back(axes[1]->name);
    return ui::swept_over(recorded, measured.front()->experiment, names);
  }
  std::set<std::string> problems;
  for (const SharedRecord& record : measured) problems.insert(record->problem_key());
  return ui::latest_of(recorded, measured.front()->experiment, problems);
}

ui::Figure chart(Records records, const Axes& axes, const std::string& view, const ui::SweepStyle& style,
                 SharedRecord chosen) {
  if (view == "sweep") return ui::sweep_chart(records, *axes[0], style);
  if (view == "heat-map") return ui::heat_map(records, *axes[0], *axes[1], style);
  if (view == "roofline") return ui::roofline_chart(std::move(records), std::move(chosen));
  return view == "samples" ? ui::samples_chart(std::move(records)) : ui::kernel_chart(std::move(records));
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
      fmt::print(stream, "{} on {}, {}: {} against {} in {}\n", record->kernel.name, record->device.id,
                 record->title, compare_times(record->timing.kernel, baseline->timing.kernel),
                 baseline->time_text(), file);
    }
  }
}

}  // namespace

ExitStatus bench_command(Engine& engine, const Arguments& arguments) {
  const Experiment& experiment = find_experiment(all_experiments(), arguments.experiment);
  const std::vector<Sweep> sweeps = parse_sweeps(experiment, arguments.sweeps);
  const SweepPoints points = sweep_points(experiment, parse_settings(arguments.settings), sweeps);
  const Axes axes = axes_of(sweeps);
  const std::string view = choose_view(arguments.view, axes);
  const ui::ExportOptions plot = plot_options(arguments);
  if (!(arguments.time_limit > 0)) throw InputError("--time-limit takes a number of seconds above zero");
  std::vector<std::string> paths;
  for (const auto& path : {arguments.csv, arguments.samples}) {
    if (path) ui::require_writable(paths.emplace_back(*path));
  }
  if (arguments.plot) paths.push_back(*arguments.plot);
  std::FILE* summary = summary_stream(paths);
  Records recorded;
  for (const std::string& path : arguments.compared)
    std::ranges::copy(ui::open_recording(path), std::back_inserter(recorded));

  Campaign campaign(engine,
                    {points, engine.machine().devices(arguments.device), split(arguments.kernel, ','),
                     arguments.cache == "hot" ? Cache::hot : Cache::cold, 1000 * arguments.time_limit});
  campaign.require_every_kernel();
  for (const ui::Omission& absentee : campaign.absentees())
    fmt::print(stderr, "{} is left out: {}\n", absentee.point.empty() ? absentee.kernel : absentee.point,
               absentee.reason);
  Batch batch(summary);
  Records records = batch.run(std::move(campaign));
  if (records.empty()) return batch.status();

  print_changes(summary, records, recorded);
  if (arguments.csv) ui::save_file(*arguments.csv, timing_csv(records));
  if (arguments.samples) ui::save_file(*arguments.samples, samples_csv(records));
  if (!arguments.plot) return batch.status();
  const Records extra = overlay(recorded, records, axes, view);
  if (extra.empty() && !recorded.empty())
    fmt::print(stderr, "The compared timings have nothing for these settings, so the plot shows none.\n");
  records.insert(records.end(), extra.begin(), extra.end());
  save_plot(chart(records, axes, view, style_of(arguments), batch.records().back()), *arguments.plot, plot);
  return batch.status();
}

}  // namespace gx::app
