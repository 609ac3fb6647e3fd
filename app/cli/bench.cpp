#include "app/cli/batch.h"
#include "app/cli/destinations.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/experiments.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "ui/charts/timing_charts.h"
#include "ui/shell/save_file.h"

namespace gx::app {
namespace {

/// The parameter along a sweep chart's axis, or null for a chart of bars.
const ParameterSpec* chart_axis(const std::string& view, const std::vector<Sweep>& sweeps) {
  if (view == "kernels") return nullptr;
  if (!view.empty() && view != "sweep")
    throw InputError(unknown_name("bench view", view, {"kernels", "sweep"}));
  for (const Sweep& sweep : sweeps) {
    if (sweep.parameter->kind != ParameterKind::choice) return sweep.parameter;
  }
  if (view.empty()) return nullptr;
  throw InputError("the sweep view needs a --sweep over a number, such as n=2^10..2^20:x2");
}

ui::Figure chart(const std::vector<Record>& records, const std::vector<Sweep>& sweeps,
                 const ParameterSpec* axis) {
  std::vector<std::string> others;
  for (const Sweep& sweep : sweeps) {
    if (sweep.parameter != axis) others.push_back(sweep.parameter->name);
  }
  return axis != nullptr ? ui::sweep_chart(records, *axis, others) : ui::kernel_chart(records, others);
}

}  // namespace

ExitStatus bench_command(Engine& engine, const Arguments& arguments) {
  const Experiment& experiment = find_experiment(all_experiments(), arguments.experiment);
  std::vector<Sweep> sweeps;
  for (const std::string& text : arguments.sweeps) sweeps.push_back(parse_sweep(experiment, text));
  const std::vector<Setup> setups = sweep_setups(experiment, parse_settings(arguments.settings), sweeps);
  const ParameterSpec* axis = chart_axis(arguments.view, sweeps);
  const ui::ExportOptions plot = plot_options(arguments);
  std::vector<std::string> paths;
  if (arguments.csv) ui::require_writable(paths.emplace_back(*arguments.csv));
  if (arguments.plot) paths.push_back(*arguments.plot);
  Batch batch(engine, arguments.cache == "hot" ? Cache::hot : Cache::cold, summary_stream(paths));

  const std::vector<Device*> devices = engine.machine().devices(arguments.device);
  for (const Setup& setup : setups)
    engine.targets(setup, devices, arguments.kernel);  // refuses a wrong name early
  engine.measure_copy_bandwidth(devices, {});
  for (const Setup& setup : setups) {
    Settings point;
    for (const Sweep& sweep : sweeps)
      point[sweep.parameter->name] = setup.parameters.word(sweep.parameter->name);
    batch.measure(setup, engine.targets(setup, devices, arguments.kernel), to_text(point));
  }

  if (batch.records().empty()) return batch.status();
  if (arguments.csv) ui::save_file(*arguments.csv, timing_csv(batch.records()));
  if (arguments.plot) save_plot(chart(batch.records(), sweeps, axis), *arguments.plot, plot);
  return batch.status();
}

}  // namespace gx::app
