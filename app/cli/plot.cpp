#include <fmt/format.h>

#include "app/cli/destinations.h"
#include "app/cli/terminal.h"
#include "app/cli/timing_inputs.h"
#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "compute/io/timings/timing_csv.h"
#include "compute/labs/experiments.h"
#include "ui/charts/library_ratios.h"
#include "ui/charts/record_labels.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

void keep_first_experiment(Records& records) {
  const std::vector<std::string> experiments = values_of(records, &Record::experiment);
  if (experiments.size() == 1) return;
  say(stderr, fmt::format("The plot shows the first experiment, {}; --experiment chooses {}.",
                          experiments.front(), listed({experiments.begin() + 1, experiments.end()})));
  std::erase_if(records,
                [&](const SharedRecord& record) { return record->experiment != experiments.front(); });
}

/// Its kind follows from its values. One of our own also gets its label and unit.
ParameterSpec axis_for(const Records& records, const std::string& name) {
  ParameterSpec axis{.name = name, .label = name};
  for (const Experiment& experiment : all_experiments()) {
    const auto ours = std::ranges::find(experiment.parameters, name, &ParameterSpec::name);
    if (experiment.name == records.front()->experiment && ours != experiment.parameters.end()) axis = *ours;
  }
  axis.choices = values_of(records, [&](const Record& record) { return record.parameter(name); });
  const auto all = [&](auto test) { return std::ranges::all_of(axis.choices, test); };
  axis.kind = all([](const std::string& value) { return parse_integer(value) && parse_real(value); })
                  ? ParameterKind::integer
              : all([](const std::string& value) { return std::isfinite(parse_real(value).value_or(NAN)); })
                  ? ParameterKind::real
                  : ParameterKind::choice;
  return axis;
}

bool is_swept(const Record& record, const std::string& name) {
  return std::ranges::count(record.swept, name) > 0;
}

/// The rows that were swept over a parameter. From a file with no such sweep, all those that have it.
Records rows_along(Records records, const std::string& name) {
  std::set<std::string> swept_files;
  for (const SharedRecord& record : records) {
    if (is_swept(*record, name)) swept_files.insert(record->recording);
  }
  std::erase_if(records, [&](const SharedRecord& record) {
    return record->parameter(name).empty() ||
           (swept_files.contains(record->recording) && !is_swept(*record, name));
  });
  return records;
}

bool lists_ratios(const Records& rows) {
  return ui::is_list(rows) && !ui::LibraryRatios(rows, {}).groups.empty();
}

/// The parameters that vary, the best for x first: numbers, then swept ones, then by their rows and values.
/// The sides of a list of shapes come after other numbers, since no line joins such points.
std::vector<ParameterSpec> likely_axes(const Records& records) {
  std::multimap<std::tuple<bool, bool, bool, std::size_t, std::size_t>, ParameterSpec, std::greater<>>
      ranking;
  for (const std::string& name : parameter_names(records)) {
    const Records rows = rows_along(records, name);
    const ParameterSpec axis = axis_for(rows, name);
    const auto kernel_of = [](const Record& record) { return record.kernel.name; };
    const auto point_of = [&](const Record& record) {
      return record.kernel.name + '\n' + record.parameter(name);
    };
    if (values_of(rows, point_of).size() == values_of(rows, kernel_of).size()) continue;
    const bool swept =
        std::ranges::any_of(rows, [&](const SharedRecord& row) { return is_swept(*row, name); });
    ranking.emplace(std::tuple(axis.kind != ParameterKind::choice, swept, !lists_ratios(rows), rows.size(),
                               axis.choices.size()),
                    axis);
  }
  const auto axes = ranking | std::views::values;
  return {axes.begin(), axes.end()};
}

std::vector<ParameterSpec> choose_axes(const Records& records, const std::vector<std::string>& against) {
  if (against.empty()) return likely_axes(records);
  std::vector<ParameterSpec> axes;
  for (const std::string& typed : against) {
    const std::string name = parameter_named(records, typed);
    axes.push_back(axis_for(rows_along(records, name), name));
  }
  if (axes.size() > 2 || (axes.size() == 2 && axes[0].name == axes[1].name))
    throw InputError("--against names one parameter for a sweep, or two for a heat map");
  return axes;
}

/// All that were swept together with a candidate: the first of a list of shapes, or else the first. With no
/// sweep, the candidates.
std::vector<ParameterSpec> whole_sweep(const Records& records, const std::vector<ParameterSpec>& candidates) {
  if (candidates.empty()) return {};
  const auto listed = std::ranges::find_if(candidates, [&](const ParameterSpec& axis) {
    const Records rows = rows_along(records, axis.name);
    return is_swept(*rows.front(), axis.name) && ui::is_list(rows);
  });
  const Records rows = rows_along(records, (listed == candidates.end() ? candidates.front() : *listed).name);
  if (rows.front()->swept.empty()) return candidates;
  std::vector<ParameterSpec> axes;
  for (const std::string& name : rows.front()->swept) axes.push_back(axis_for(rows, name));
  return axes;
}

std::string choose_view(const Records& records, const Arguments& arguments,
                        const std::vector<ParameterSpec>& axes) {
  if (!arguments.view.empty()) return arguments.view;
  if (!axes.empty() && arguments.against.size() < 2 && lists_ratios(rows_along(records, axes.front().name)))
    return ui::library_view;
  if (!arguments.against.empty()) return axes.size() == 2 ? "heat-map" : "sweep";
  return axes.empty() || axes.front().kind == ParameterKind::choice ? "kernels" : "sweep";
}

/// Our kernels keep their colours. Others have none to keep, so each line, or each kernel's bars, gets its
/// own. With one file, nothing needs marking as recorded beside something else.
Records restyled(const Records& records, const std::vector<std::string>& axis_names) {
  const bool one_file = values_of(records, &Record::recording).size() == 1;
  const std::vector<std::string> others = ui::distinguishing(records, axis_names);
  std::map<QString, int> places;
  Records copies;
  for (const SharedRecord& record : records) {
    Record copy = *record;
    const QString series = axis_names.empty() ? ui::qt(copy.kernel.name) : ui::series_name(copy, others);
    if (copy.version.empty())
      copy.rung = places.try_emplace(series, static_cast<int>(places.size())).first->second;
    if (!ui::tool_of(copy).empty()) copy.experiment = ui::tool_of(copy);
    if (one_file) copy.recording.clear();
    copies.push_back(std::make_shared<const Record>(std::move(copy)));
  }
  return copies;
}

void require_rates(const Records& records) {
  if (std::ranges::none_of(records,
                           [](const SharedRecord& record) { return record->headline_work().first > 0; }))
    throw InputError("these timings count no bytes or items, so they have no throughput; use --metric time");
}

/// The chart of rows from files, whose experiments need not be ours. Says on standard error what it chose to
/// draw and what it left out.
ui::Figure file_chart(Records records, const Arguments& arguments) {
  keep_first_experiment(records);
  std::vector<ParameterSpec> candidates = choose_axes(records, arguments.against);
  const std::string view = choose_view(records, arguments, candidates);
  if (view == ui::library_view && arguments.against.size() < 2) candidates = whole_sweep(records, candidates);
  ui::Axes axes;
  for (const ParameterSpec& axis : candidates) axes.push_back(&axis);
  require_chart(view, axes, "a parameter that varies");
  if (view != ui::library_view) axes.resize(view == "sweep" ? 1 : view == "heat-map" ? 2 : 0);

  const std::size_t all_rows = records.size();
  std::vector<std::string> names;
  for (const ParameterSpec* axis : axes) records = rows_along(records, names.emplace_back(axis->name));
  if (records.empty())
    throw InputError("no row has both " + listed(names, "and") + "; name two others with --against");
  if (view == ui::library_view) {
    require_ratios(records, axes);
  } else if (!axes.empty() && arguments.metric == "throughput") {
    require_rates(records);
  }

  ui::Figure figure = ui::timing_chart(view, restyled(records, names), axes, sweep_style(arguments));
  std::string choice = axes.empty() ? "" : " against " + listed(names, "and");
  if (records.size() < all_rows) {
    const std::string share = fmt::format("{} of the {} rows", records.size(), all_rows);
    figure.caption += ui::qt(" It shows the " + share + " that are part of this sweep.");
    choice += ", for " + share;
  }
  if (candidates.size() > axes.size() || records.size() < all_rows)
    choice += "; --view, --against and --where choose otherwise";
  say(stderr, "The plot is the " + view + " view" + choice + ".");
  figure.origin = ui::qt("Recorded in " + listed(values_of(records, &Record::recording), "and")) +
                  (figure.origin.isEmpty() ? "" : "  ·  " + figure.origin);
  return figure;
}

Sheet table_of(const Records& records) {
  const bool one_file = values_of(records, &Record::recording).size() == 1;
  return {{"File", "Experiment", "Kernel", "Device", "Problem", "Time", "Rate"},
          std::ssize(records),
          [&records, one_file](Index row, std::size_t column) {
            const Record& record = *records[row];
            return std::array{one_file ? std::string() : record.recording,
                              record.experiment,
                              record.kernel.name,
                              record.device.id.text(),
                              problem_text(record),
                              record.verdict.passed ? record.time_text() : "wrong result",
                              record.headline_rate()}
                .at(column);
          }};
}

}  // namespace

ExitStatus plot_command(Engine& /*engine*/, const Arguments& arguments) {
  const ui::ExportOptions plot = plot_options(arguments);
  Destinations destinations(arguments);
  destinations.protect(arguments.timing_files);
  const Records records = chosen_rows(open_timings(arguments), arguments);
  if (!arguments.csv && !arguments.plot) print_sheet(stdout, table_of(records));
  if (arguments.csv) destinations.attempt([&] { ui::save_file(*arguments.csv, timing_csv(records)); });
  if (arguments.plot)
    destinations.attempt([&] { save_plot(file_chart(records, arguments), *arguments.plot, plot); });
  return destinations.status(done);
}

}  // namespace gx::app
