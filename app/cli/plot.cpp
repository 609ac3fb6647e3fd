#include "app/cli/destinations.h"
#include "app/cli/file_chart.h"
#include "app/cli/terminal.h"
#include "app/cli/timing_inputs.h"
#include "compute/io/timings/timing_csv.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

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
