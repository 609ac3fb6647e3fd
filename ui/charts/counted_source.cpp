#include "ui/charts/counted_source.h"

#include <QFileInfo>

#include "compute/core/kernel_totals.h"
#include "compute/core/text.h"
#include "ui/drawing/canvas.h"
#include "ui/drawing/printable.h"

namespace gx::ui {
namespace {

using Lines = std::map<Place, CountedLine>;

/// A line of index arithmetic matters only if its idle lanes are a twentieth of all the kernel's lanes.
bool matters(const Counts& line, const Counts& kernel) {
  return line.sectors() + line.wavefronts() + line.barriers + line.atomics + line.flops > 0 ||
         20 * line.idle_lanes > 32 * kernel.warp_instructions;
}

void add_finding(Lines& lines, const gx::Finding& finding) {
  lines[finding.place].findings.push_back(finding);
  if (finding.other) lines.try_emplace(*finding.other);
}

class Sources {
 public:
  explicit Sources(const Simulation& simulation) {
    for (const auto& [file, text] : simulation.sources) files_[file] = split(text, '\n');
  }

  [[nodiscard]] std::vector<CountedLine> with_text(Lines lines) const {
    constexpr std::size_t longest = 300;
    std::vector<CountedLine> all;
    for (auto& [place, line] : lines) {
      const auto file = files_.find(place.file);
      if (file != files_.end() && place.line > 0 && place.line <= std::ssize(file->second))
        line.source = printable(qt(file->second[place.line - 1].substr(0, longest))).simplified();
      if (place.line > 0) line.number = QString::number(place.line);
      if (place.line > 0 && files_.size() > 1)
        line.number.prepend(QFileInfo(qt(place.file)).fileName() + ':');
      all.push_back(std::move(line));
    }
    return all;
  }

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace

std::vector<CountedKernel> counted_source(const Simulation& simulation) {
  const Sources sources(simulation);
  const std::vector<KernelTotals> kernels = totals_by_kernel(simulation);
  std::vector<CountedKernel> all;
  for (const KernelTotals& kernel : kernels) {
    Lines lines;
    for (const gx::Finding& finding : simulation.findings) {
      if (finding.kernel == kernel.kernel) add_finding(lines, finding);
    }
    for (const auto& [place, counts] : kernel.lines) {
      if (matters(counts, kernel.total) || lines.contains(place)) lines[place].counts = counts;
    }
    const std::string detail = kernel.title().substr(kernel.kernel.size() + 2);
    all.push_back({qt(kernel.kernel), qt(detail), kernel.total, sources.with_text(std::move(lines))});
  }

  Lines rest;
  for (const gx::Finding& finding : simulation.findings) {
    if (std::ranges::count(kernels, finding.kernel, &KernelTotals::kernel) == 0) add_finding(rest, finding);
  }
  if (!rest.empty()) all.push_back({.name = "On the host", .lines = sources.with_text(std::move(rest))});
  return all;
}

}  // namespace gx::ui
