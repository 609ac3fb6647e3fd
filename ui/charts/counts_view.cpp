#include "ui/charts/counts_view.h"

#include "compute/core/kernel_totals.h"
#include "ui/charts/count_columns.h"
#include "ui/charts/counts_table.h"

namespace gx::ui {
namespace {

/// The waste that a kernel's author should look at first.
struct Waste {
  const CountedKernel* kernel = nullptr;
  const CountColumn* kind = nullptr;
  double amount = 0;

  /// "takes 4.5× the fewest sectors (line 13)"
  [[nodiscard]] QString text() const {
    if (kind == nullptr) return "wastes little";
    const auto wasted = [this](const CountedLine& line) { return kind->bar(line.counts).wasted; };
    const auto worst = std::ranges::max_element(kernel->lines, {}, wasted);
    const bool is_to_blame =
        worst != kernel->lines.end() && 2 * wasted(*worst) > kind->bar(kernel->total).wasted;
    return kind->fault(kind->bar(kernel->total)) + (is_to_blame ? " (line " + worst->number + ")" : "");
  }
};

Waste worst_waste(const CountedKernel& kernel) {
  constexpr double notable_share = 0.25;
  // A handful of contended atomics is nothing beside the rest of a kernel's work.
  Waste worst{&kernel, nullptr, 0.02 * kernel.total.warp_instructions};
  for (const CountColumn& kind : count_columns()) {
    const CountColumn::Bar bar = kind.bar(kernel.total);
    if (bar.wasted > notable_share * bar.all && bar.wasted * kind.harm > worst.amount)
      worst = {&kernel, &kind, bar.wasted * kind.harm};
  }
  return worst.kind != nullptr ? worst : Waste{&kernel};
}

QString caption_of(const Simulation& simulation) {
  if (const gx::Finding* error = simulation.first_error()) {
    const QString where = error->place.line > 0 ? QString(" on line %1").arg(error->place.line) : QString();
    return QString("Mend the error%1 first (%2), since wrong code's counts say little.")
        .arg(where, qt(name_of(error->kind)));
  }
  if (simulation.launches.empty()) return "No kernel was launched.";
  const std::vector<CountedKernel> kernels = counted_source(simulation);
  std::vector<Waste> wastes;
  for (const CountedKernel& kernel : kernels) {
    if (kernel.total.warp_instructions > 0) wastes.push_back(worst_waste(kernel));
  }
  if (std::ranges::count(wastes, nullptr, &Waste::kind) == std::ssize(wastes))
    return "Little is wasted: the warps take close to the fewest sectors and wavefronts, with their lanes "
           "busy.";

  // A few kernels with short names are compared. Otherwise the worst is explained.
  QStringList remarks;
  for (const Waste& waste : wastes) remarks << waste.kernel->name + " " + waste.text();
  constexpr qsizetype longest_line = 150;
  if (wastes.size() > 1 && remarks.join("; ").size() <= longest_line) return remarks.join("; ") + ".";
  const Waste worst = std::ranges::max(wastes, {}, &Waste::amount);
  const QString subject = wastes.size() > 1 ? worst.kernel->name.left(60) : "This kernel";
  return subject + " " + worst.text() + ": " + worst.kind->cause + ".";
}

auto table_of(std::vector<CountedKernel> kernels, const QString& heading = {}) {
  return [kernels = std::move(kernels), heading](Canvas& canvas, QRectF area) {
    draw_counts_table(canvas, area, kernels, heading);
  };
}

}  // namespace

View counts_view() {
  return {
      .name = "counts",
      .label = "Counts",
      .caption = [](const Result& result) { return caption_of(result.simulation.value_or(Simulation())); },
      .draw =
          [](Canvas& canvas, QRectF area, const Result& result) {
            if (result.simulation) draw_counts_table(canvas, area, counted_source(*result.simulation));
          },
      .is_inside = true,
      .of_program = [](const SharedProgramRun& run) { return counts_figure(run->name, run->simulation); }};
}

Figure counts_figure(const std::string& program, const Simulation& simulation) {
  return {.title = qt(program),
          .caption = caption_of(simulation),
          .origin = "Simulator  ·  counts, and no times",
          .draw = table_of(counted_source(simulation))};
}

Figure ladder_counts_figure(const std::vector<SharedResult>& results) {
  if (results.empty())
    return notice_figure("The simulator has no times. Each kernel's counts appear here once it has run.");
  std::vector<CountedKernel> rungs;
  for (const SharedResult& result : results) {
    const Record& record = result->record;
    CountedKernel& rung = rungs.emplace_back(CountedKernel{qt(record.kernel.name)});
    if (!record.verdict.passed) {
      rung.detail = qt("✗ " + record.verdict.summary());
    } else if (const auto& simulation = result->simulation) {
      rung.total = total_of(*simulation);
    }
  }
  const Record& record = results.front()->record;
  return {.title = qt(record.title),
          .caption = "Each kernel's counts, over all of its launches.",
          .origin = qt(record.device.title()),
          .draw = table_of(std::move(rungs), "Counts, in place of times")};
}

}  // namespace gx::ui
