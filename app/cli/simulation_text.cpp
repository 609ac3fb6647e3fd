#include "app/cli/simulation_text.h"

#include <fmt/format.h>

#include "app/cli/terminal.h"
#include "compute/core/kernel_totals.h"
#include "compute/core/text.h"

namespace gx::app {
namespace {

using Row = std::vector<std::string>;

std::string count_text(std::int64_t count) {
  return count == 0 ? "" : format_count(static_cast<double>(count));
}

Row row_of(std::string line, const Counts& counts, std::string source) {
  return {std::move(line),
          count_text(counts.sectors()),
          count_text(counts.fewest_sectors()),
          count_text(counts.wavefronts()),
          count_text(counts.bank_conflicts),
          counts.idle_share() < 0.005 ? "" : format_share(counts.idle_share()),
          count_text(counts.barriers),
          count_text(counts.atomics),
          count_text(counts.contended_atomics),
          count_text(counts.flops),
          std::move(source)};
}

std::string source_text(const Simulation& simulation, const Place& place) {
  const auto file = simulation.sources.find(place.file);
  const std::vector<std::string> lines = file == simulation.sources.end() ? Row() : split(file->second, '\n');
  return place.line > 0 && place.line <= std::ssize(lines) ? lines[place.line - 1] : "";
}

}  // namespace

void say_counts(std::FILE* stream, const Simulation& simulation) {
  for (const KernelTotals& kernel : totals_by_kernel(simulation)) {
    say(stream, "\n" + kernel.title());
    if (kernel.lines.empty()) continue;
    std::vector<Row> rows;
    for (const auto& [place, counts] : kernel.lines) {
      const bool is_elsewhere = place.file != kernel.lines.rbegin()->first.file;
      if (counts.sectors() + counts.wavefronts() + counts.barriers + counts.atomics + counts.flops > 0)
        rows.push_back(
            row_of(is_elsewhere ? fmt::format("{}:{}", place.file, place.line) : std::to_string(place.line),
                   counts, source_text(simulation, place)));
    }
    const double intensity = kernel.total.flops_per_byte().value_or(0);
    rows.push_back(
        row_of("all", kernel.total,
               intensity > 0 ? fmt::format("{:.3g} flops for each byte of the sectors", intensity) : ""));
    print_sheet(stream, {.header = {"line", "sectors", "fewest", "wavefronts", "conflicts", "idle lanes",
                                    "barriers", "atomics", "contended", "flops", "source"},
                         .rows = std::ssize(rows),
                         .cell = [&](Index row, std::size_t column) { return rows[row][column]; }});
  }
}

void say_findings(std::FILE* stream, const Simulation& simulation) {
  for (const Finding& finding : simulation.findings) {
    say(stream, "\n" + finding.text());
    std::set places{finding.place};
    if (finding.other) places.insert(*finding.other);
    for (const Place& place : places) {
      if (place.line > 0) say(stream, fmt::format("{:>6} | {}", place.line, source_text(simulation, place)));
    }
  }
  if (simulation.findings.empty()) say(stream, "\nNo findings.");
}

}  // namespace gx::app
