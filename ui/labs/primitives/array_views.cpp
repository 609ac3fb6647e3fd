// The input above the output, for reduce, scan and sort.
#include "compute/core/far_elements.h"
#include "ui/drawing/figure.h"
#include "ui/drawing/qformat.h"
#include "ui/labs/primitives/track.h"

namespace gx::ui {
namespace {

using namespace primitives;

QString scope_remark(const ArrayProblem& problem) {
  if (problem.scope == Scope::device) return {};
  return problem.scope == Scope::block ? " Each block starts afresh." : " Each warp starts afresh.";
}

Track input_track(const Canvas& canvas, const Result& result) {
  return track_of(result, ArrayProblem::input, "Input", canvas.theme().series(0));
}

Track output_track(const Canvas& canvas, const Result& result) {
  Track track = track_of(result, ArrayProblem::output, "Output", canvas.theme().series(1));
  track.shows_indices = true;
  return track;
}

/// Returns the two frames. `gap` is left free between them.
std::pair<PlotFrame, PlotFrame> draw_pair(Canvas& canvas, QRectF area, const ArrayProblem& problem,
                                          const Track& upper, const Track& lower, double gap = 0) {
  draw_boundary_legend(canvas, area, problem);
  const PlotFrame first = draw_track(
      canvas, take_top(area, (area.height() - gap - (lower.shows_indices ? 32 : 0)) * 0.48), problem, upper);
  take_top(area, gap);
  return {first, draw_track(canvas, area, problem, lower)};
}

void draw_answer(Canvas& canvas, const QRectF& funnel, QRectF answer, const Result& result) {
  const Theme& theme = canvas.theme();
  const auto& problem = result.problem<ReduceProblem>();
  const bool has_answer = problem.operation != Operation::argmax || problem.count > 0;
  const QString text = qt(name_of(problem.operation) + " = " +
                          (has_answer ? result.arrays[ArrayProblem::output].text_at(0) : "none"));
  const TextStyle style{.pixels = 22, .colour = ink_on(theme.series(1)), .bold = true};
  answer = centred({funnel.left(), answer.top(), funnel.width(), answer.height()},
                   {Canvas::text_width(text, style) + 44, 46});
  canvas.painter().setPen(Qt::NoPen);
  canvas.painter().setBrush(theme.tint(theme.series(1), 0.16));
  canvas.painter().drawPolygon(
      QPolygonF({funnel.topLeft(), funnel.topRight(), answer.topRight() + QPointF(0, 8),
                 answer.topLeft() + QPointF(0, 8)}));
  canvas.box(answer, theme.series(1), 8);
  canvas.text(answer, text, style);
  canvas.tip(answer, "The one value that the device wrote.");
}

void draw_reduce(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<ReduceProblem>();
  Track input = input_track(canvas, result);
  if (problem.operation == Operation::argmax) {
    input.marked = [&](Index i) {
      return element_of<Index>(result.arrays[ArrayProblem::output], i / problem.segment()) == i;
    };
  }
  if (problem.scope != Scope::device) {
    Track output = output_track(canvas, result);
    output.span = problem.segment();
    if (problem.count == 0)
      return canvas.notice(area, "The input is empty, so no block or warp has a result.");
    draw_pair(canvas, area, problem, input, output);
    return;
  }

  const QRectF answer = take_bottom(area, 48);
  const QRectF funnel = take_bottom(area, std::min(70.0, area.height() / 5));
  input.shows_indices = true;
  if (problem.count == 0) canvas.notice(area, "The input is empty.");
  const QRectF mouth = problem.count > 0 ? draw_track(canvas, area, problem, input).area : area;
  draw_answer(canvas, {mouth.left(), funnel.top() + 4, mouth.width(), funnel.height()}, answer, result);
}

QString reduce_caption(const Result& result) {
  const auto& problem = result.problem<ReduceProblem>();
  return (problem.operation == Operation::argmax
              ? "An answer is a position in the input: that of the first of the largest values."
              : "The operator is associative, so parts of the array can be combined at the same time.") +
         scope_remark(problem);
}

void draw_scan(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<ArrayProblem>();
  if (problem.count == 0) return canvas.notice(area, "The input is empty, and so is the output.");
  draw_pair(canvas, area, problem, input_track(canvas, result), output_track(canvas, result));
}

QString scan_caption(const Result& result) {
  constexpr std::array phrases{"sum", "product", "smallest", "largest"};
  const auto& problem = result.problem<ScanProblem>();
  const QString start = problem.initial ? qformat(" It takes in the initial {} too.", *problem.initial) : "";
  return QString(problem.inclusive
                     ? "Each output is the %1 of the input above it and all those to its left."
                     : "Each output is the %1 of the inputs to its left, without the one above it.")
             .arg(phrases.at(static_cast<std::size_t>(problem.operation))) +
         start + scope_remark(problem);
}

bool draws_routes(const SortProblem& problem) { return problem.pairs && problem.count <= 128; }

void draw_sort(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<SortProblem>();
  if (!problem.pairs || problem.count == 0) return draw_scan(canvas, area, result);
  Track output = output_track(canvas, result);
  if (problem.payload || !draws_routes(problem)) {
    Track carried = problem.payload
                        ? track_of(result, SortProblem::payload_output, "Payload", canvas.theme().series(2))
                        : track_of(result, SortProblem::indices, "Came from", canvas.theme().series(2));
    std::swap(carried.shows_indices, output.shows_indices);
    draw_track(canvas, take_bottom(area, (area.height() - 32) / 3 + 32), problem, carried);
  }
  if (!draws_routes(problem)) {
    draw_pair(canvas, area, problem, input_track(canvas, result), output);
    return;
  }

  const auto [upper, lower] =
      draw_pair(canvas, area, problem, input_track(canvas, result), output, area.height() * 0.16);
  const Span shown = canvas.visible(0, 1, problem.count).columns;
  for (Index i = shown.first; i < shown.end(); ++i) {
    const double from = upper.pixel(result.arrays[SortProblem::indices].at(i), 0).x();
    if (from < upper.area.left() || from > upper.area.right()) continue;
    canvas.arrow({from, upper.area.bottom() + 2},
                 {lower.pixel(static_cast<double>(i), 0).x(), lower.area.top() + 2}, canvas.theme().muted,
                 shown.count > 32 ? 0.7 : 1.2);
  }
}

QString sort_caption(const Result& result) {
  const auto& problem = result.problem<SortProblem>();
  if (problem.payload)
    return "Each key took its payload along, which now stands below it." + scope_remark(problem);
  if (draws_routes(problem))
    return "Arrows follow the positions that the keys carried. The sort is stable: those of equal keys never "
           "cross.";
  return (problem.pairs ? "The sort is stable, so within each run of equal keys the positions rise."
                        : "The same keys, in order.") +
         scope_remark(problem);
}

}  // namespace

View reduce_view() { return {"array", "Input and result", reduce_caption, draw_reduce}; }

View scan_view() { return {"array", "Input and output", scan_caption, draw_scan}; }

View sort_view() { return {"array", "Input and output", sort_caption, draw_sort}; }

}  // namespace gx::ui
