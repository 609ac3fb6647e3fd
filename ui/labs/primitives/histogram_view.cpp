// A bar for each bin, between its two edges.
#include <numeric>

#include "compute/core/text.h"
#include "compute/labs/primitives/histogram_problem.h"
#include "ui/drawing/plot.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using primitives::HistogramProblem;

constexpr double label_height = 26;

double value_at(const HistogramProblem& problem, Index edge) {
  return std::lerp(problem.lower, problem.upper, static_cast<double>(edge) / problem.bins);
}

/// The largest size, if any, at which each of these texts fits in `width`.
std::optional<TextStyle> style_to_fit(const QStringList& texts, double width, int most_pixels) {
  for (int pixels = most_pixels; pixels >= 12 && !texts.empty(); --pixels) {
    const auto fits = [&](const QString& text) {
      return Canvas::text_width(text, {.pixels = pixels}) + 8 <= width;
    };
    if (std::ranges::all_of(texts, fits)) return TextStyle{.pixels = pixels};
  }
  return std::nullopt;
}

/// None if there are too many edges to name, or if their names would be alike.
QStringList edge_labels(const HistogramProblem& problem, Span bins) {
  QStringList labels;
  for (Index edge = bins.first; bins.count <= 64 && edge <= bins.end(); ++edge)
    labels << short_number(value_at(problem, edge), 4);
  return labels.removeDuplicates() > 0 ? QStringList() : labels;
}

/// Where the bins are narrower than a pixel, a bar stands for the fullest of several.
void draw_bars(const Canvas& canvas, const PlotFrame& frame, const Result& result, Span bins) {
  const Index bars = std::clamp<Index>(static_cast<Index>(frame.area.width()), 1, bins.count);
  const double pitch = frame.area.width() / static_cast<double>(bars);
  const double gap = pitch >= 6 ? 1 : -0.3;
  QStringList labels;
  QList<QRectF> boxes;
  for (Index bar = 0; bar < bars; ++bar) {
    const double count =
        result.envelopes[HistogramProblem::output]
            .extent(bins.first + bins.count * bar / bars, bins.first + bins.count * (bar + 1) / bars)
            .high;
    const double height = std::max(frame.area.bottom() - frame.pixel(0, count).y(), count > 0 ? 1.5 : 0);
    boxes << QRectF(frame.area.left() + static_cast<double>(bar) * pitch + gap, frame.area.bottom() - height,
                    pitch - 2 * gap, height);
    labels << qt(format_count(count));
  }
  canvas.painter().setPen(Qt::NoPen);
  canvas.painter().setBrush(canvas.theme().series(1));
  canvas.painter().drawRects(boxes);
  const auto style = style_to_fit(labels, pitch, 20);
  for (Index bar = 0; style && bar < bars; ++bar)
    canvas.text({boxes[bar].left(), boxes[bar].top() - label_height, boxes[bar].width(), label_height},
                labels[bar], *style);
}

QString tally_text(const Result& result) {
  const auto& problem = result.problem<HistogramProblem>();
  const auto* counts = result.arrays[HistogramProblem::output].data<std::uint32_t>();
  const auto in_bins = static_cast<double>(std::accumulate(counts, counts + problem.bins, Index{0}));
  const auto all = static_cast<double>(problem.count);
  QString text = qformat("Counted: {} of {}", format_count(in_bins), counted(all, "value"));
  if (in_bins == all || !result.record.verdict.passed) return text;
  return text + qformat("    Outside the range{}: {}",
                        is_float(problem.type) && problem.given ? ", or NaN" : "",
                        format_count(all - in_bins));
}

void draw_histogram(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<HistogramProblem>();
  canvas.text(take_bottom(area, 26), tally_text(result), {.pixels = 15, .bold = true});
  area.adjust(0, 0, -24, 0);  // the last edge's label reaches past the bars

  constexpr int left_margin = 80;
  canvas.text(take_bottom(area, 20).adjusted(left_margin, 0, 0, 0), "Value");
  const Span bins = canvas.visible(0, 1, problem.bins).columns;
  const QStringList edges = edge_labels(problem, bins);
  const auto edge_style =
      style_to_fit(edges, (area.width() - left_margin) / static_cast<double>(bins.count), 16);
  const double fullest =
      std::max(1.0, result.envelopes[HistogramProblem::output].extent(bins.first, bins.end()).high);
  PlotAxis values{
      .range = {value_at(problem, bins.first), value_at(problem, bins.end())}, .grid = false, .margin = 28};
  if (edge_style) values.format = [](double) { return QString(); };
  const PlotAxis counts{
      .label = "Count",
      .range = {0, fullest * (1 + label_height / std::max(area.height() - 70, label_height))},
      .whole_numbers = true,
      .format = [](double count) { return short_number(count); },
      .margin = left_margin};
  const PlotFrame frame = draw_plot(canvas, area, {.x = values, .y = counts});
  draw_bars(canvas, frame, result, bins);
  const double pitch = frame.area.width() / static_cast<double>(bins.count);
  for (int i = 0; edge_style && i < edges.size(); ++i)
    canvas.text({frame.area.left() + (i - 0.5) * pitch, frame.area.bottom() + 3, pitch, 22}, edges[i],
                *edge_style);

  canvas.zoomable(frame.area, 0, 1, problem.bins);
  canvas.tip(frame.area, [bins, arrays = result.arrays, inside = frame.area](QPointF point) {
    const Index bin = bins.at((point.x() - inside.left()) / inside.width());
    const Array& exact_edges = arrays[HistogramProblem::edges];
    return qformat("Bin {} holds {}\n{} ≤ value < {}", bin,
                   counted(arrays[HistogramProblem::output].at(bin), "value"), exact_edges.text_at(bin),
                   exact_edges.text_at(bin + 1));
  });
}

}  // namespace

View histogram_view() {
  return {"bins", "Bins",
          fixed_caption("A bin has its left edge, but not its right one. The taller its bar, the more "
                        "threads wanted the same counter."),
          draw_histogram};
}

}  // namespace gx::ui
