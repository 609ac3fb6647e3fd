#include "compute/core/text.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/drawing/plot.h"
#include "ui/labs/options/questions.h"

namespace gx::ui {
namespace {

using options::group_sizes;
constexpr auto kernels = options::vectors_kernels;

Entrant run_of(const Result& result, std::size_t size, std::size_t kernel) {
  const bool float4 =
      result.record.device.backend() != Backend::cpu && result.setup.parameters.word("type") == "f32";
  return entrant(result, size * kernels.size() + kernel,
                 kernel == 1 && float4 ? "float4" : kernels.at(kernel));
}

Entrant best_of(const Result& result, std::size_t kernel) {
  const auto time = [](const Entrant& run) {
    return run.record() != nullptr ? run.record()->timing.kernel.median_ms : HUGE_VAL;
  };
  Entrant best = run_of(result, 0, kernel);
  for (std::size_t size = 1; size < group_sizes(result).size(); ++size)
    best = std::ranges::min(best, run_of(result, size, kernel), {}, time);
  return best;
}

QString answer(const Result& result) {
  if (result.variants.size() < options::vectors_plan(result).size()) return {};
  QString at_best = head_to_head(best_of(result, 0), best_of(result, 1));
  if (at_best.isEmpty())
    return "There is no answer: " + best_of(result, best_of(result, 0).record() != nullptr ? 1 : 0).excuse();
  if (group_sizes(result).size() == 1) return at_best;
  return "Each at its best size, " + at_best + ". At size 1, " +
         head_to_head(run_of(result, 0, 0), run_of(result, 0, 1));
}

void draw_lines(Canvas& canvas, QRectF area, const Result& result) {
  const std::vector<int> sizes = group_sizes(result);
  Plot plot{.x = {.label = "Work-group size, log scale", .range = {0.8, 1280}, .log_base = 4}};
  Extent times;
  for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    Series& line =
        plot.series.emplace_back(kernel_style(canvas.theme(), result.record.experiment, kernels.at(kernel)));
    line.name = run_of(result, 0, kernel).name;
    for (std::size_t size = 0; size < sizes.size(); ++size) {
      const Record* record = run_of(result, size, kernel).record();
      if (record == nullptr) continue;
      line.points.emplace_back(sizes[size], record->timing.kernel.median_ms);
      times.include({record->timing.kernel.q1_ms, record->timing.kernel.q3_ms});
    }
  }
  if (times.empty()) return;
  const bool wide = times.high > 20 * times.low;
  plot.y = {.label = wide ? "Kernel time, log scale" : "Kernel time",
            .range = {wide ? times.low / 1.5 : 0, times.high * (wide ? 1.5 : 1.08)},
            .log_base = wide ? 10.0 : 0.0,
            .format = time_tick};
  draw_legend(canvas, area, plot.series);
  const PlotFrame frame = draw_plot(canvas, area, plot);
  for (std::size_t i = 0; i < result.variants.size(); ++i) {
    const Entrant run = entrant(result, i, {});
    const double size = sizes[i / kernels.size()];
    if (run.record() == nullptr) {
      const QPointF top = frame.pixel(size, plot.y.range.max);
      const QRectF mark(top + QPointF(-112, 4 + 16.0 * static_cast<double>(i % 2)), QSizeF(118, 16));
      canvas.text(mark, plot.series[i % 2].name + (run.variant->result ? " is wrong ✗" : " cannot run ✗"),
                  {.pixels = 12, .colour = canvas.theme().muted, .align = align_right});
      canvas.tip(mark, run.excuse());
      continue;
    }
    const Statistics& time = run.record()->timing.kernel;
    canvas.line(frame.pixel(size, time.q1_ms), frame.pixel(size, time.q3_ms), plot.series[i % 2].colour, 1.5);
    canvas.tip(centred({frame.pixel(size, time.median_ms), QSizeF()}, {16, 16}),
               timing_details(*run.record()));
  }
}

void draw_vectors(Canvas& canvas, QRectF area, const Result& result) {
  draw_answer(canvas, area, answer(result));
  if (group_sizes(result).size() > 1) return draw_lines(canvas, area, result);
  draw_time_bars(canvas, centred(area, {area.width(), 140}), {run_of(result, 0, 0), run_of(result, 0, 1)});
}

QString vectors_caption(const Result& result) {
  return (result.record.device.backend() == Backend::cpu
              ? "The same formula, one option at a time and in SIMD registers. Work-group sizes need an "
                "OpenCL or CUDA device."
              : "The same formula with one option, or a vector of them, to a thread. AMD's sample uses "
                "work-groups of 1.") +
         stand_in_note(result);
}

}  // namespace

View vectors_view() {
  return {.name = "vectors",
          .label = "Vectors",
          .caption = vectors_caption,
          .draw = draw_vectors,
          .example = question_example(),
          .extras = {.measured = true, .plan = "vectors"},
          .title = "Is a vector faster than scalar code?"};
}

}  // namespace gx::ui
