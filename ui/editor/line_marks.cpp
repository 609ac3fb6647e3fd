#include "ui/editor/line_marks.h"

#include "ui/charts/count_columns.h"
#include "ui/drawing/qformat.h"

namespace gx::ui {
namespace {

LineMark mark_of(const Counts& counts) {
  LineMark mark;
  QStringList& parts = mark.costs;
  const auto add = [&](const QString& text, bool is_wasteful) {
    parts.insert(is_wasteful ? 0 : parts.size(), text);
    mark.is_wasteful |= is_wasteful;
  };
  QStringList sectors;
  const auto each = [](double all, double requests) { return short_number(all / requests, 2); };
  if (counts.global_load_requests > 0)
    sectors << "load " + each(counts.global_load_sectors, counts.global_load_requests);
  if (counts.global_store_requests > 0)
    sectors << "store " + each(counts.global_store_sectors, counts.global_store_requests);
  if (!sectors.isEmpty())
    add(sectors.join(", ") + (sectors.back().endsWith(" 1") ? " sector" : " sectors"),
        2 * counts.sectors() > 3 * counts.fewest_sectors());
  if (counts.bank_conflicts > 0)
    add(each(counts.wavefronts(), counts.wavefronts() - counts.bank_conflicts) + "-way conflict", true);
  if (counts.idle_share() >= 0.1) add(qformat("{:.0f}% idle", 100 * counts.idle_share()), false);
  if (parts.isEmpty() && counts.wavefronts() > 0) add("no bank conflict", false);

  QStringList tips{sectors.isEmpty()
                       ? "In all:"
                       : "For each access of a warp: " + sectors.join(", ") + " sectors. In all:"};
  for (const CountColumn& column : count_columns()) {
    if (column.bar(counts).all > 0) tips << column.tip(counts);
  }
  mark.tip = tips.join('\n');
  return mark;
}

}  // namespace

std::map<int, LineMark> marks_of(const Simulation& simulation, const std::string& file) {
  std::map<int, Counts> totals;
  for (const SimulatedLaunch& launch : simulation.launches) {
    for (const auto& [place, counts] : launch.lines) {
      if (place.file == file) totals[place.line] += counts;
    }
  }
  std::map<int, LineMark> marks;
  for (const auto& [line, counts] : totals) marks[line] = mark_of(counts);
  for (const Finding& finding : simulation.findings) {
    const bool is_here = finding.place.file == file;
    LineMark& mark = marks[is_here ? std::max(1, finding.place.line) : 1];
    const QString kind = finding.kind == Finding::Kind::compile ? "" : qt(name_of(finding.kind)) + ": ";
    mark.findings += (mark.findings.isEmpty() ? "" : "\n") +
                     (finding.is_error() ? QString("✗ ") : "warning: ") +
                     QString(is_here ? kind + qt(finding.message) : qt(finding.text())).remove('`');
    mark.has_error |= finding.is_error();
    if (finding.race && finding.other && finding.other->file == file)
      marks[finding.other->line].is_named = true;
  }
  return marks;
}

}  // namespace gx::ui
