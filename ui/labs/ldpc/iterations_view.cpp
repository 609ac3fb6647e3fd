#include "compute/core/text.h"
#include "compute/labs/ldpc/decode_problem.h"
#include "compute/labs/ldpc/parity_check.h"
#include "ui/drawing/plot.h"
#include "ui/labs/ldpc/bit_map.h"
#include "ui/labs/ldpc/checks.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::Bits;
using ldpc::DecodeProblem;

/// The first block, after some iterations.
struct State {
  /// A bit that is still unknown counts as 0.
  Bits guess;
  std::vector<Index> wrong;
  Bits failed;
};

State state_of(const DecodeProblem& problem, const Array& beliefs, const Bits& sent) {
  State state{.guess = Bits(beliefs.size())};
  Bits& guess = state.guess;
  for (Index i = 0; i < beliefs.size(); ++i) {
    const int belief = beliefs.data<int>()[i];
    guess[i] = belief < 0 ? 1 : 0;
    if (guess[i] != sent[i] || belief == 0) state.wrong.push_back(i);
  }
  state.failed = ldpc::syndrome(problem.code, guess, problem.decoding.rows);
  return state;
}

void draw_progress(Canvas& canvas, QRectF area, const std::vector<State>& states, int frame) {
  Series wrong{.name = "Bad bits", .colour = canvas.theme().text, .marker = 0, .marker_size = 6};
  Series failed{.name = "Failed checks", .colour = canvas.theme().series(5), .marker = 1, .marker_size = 6};
  double highest = 1;
  for (int i = 0; i < std::ssize(states); ++i) {
    const auto checks = static_cast<double>(std::ranges::count(states[i].failed, 1));
    const auto bits = static_cast<double>(states[i].wrong.size());
    highest = std::max({highest, checks, bits});
    if (i > frame) continue;
    wrong.points.emplace_back(i, bits);
    failed.points.emplace_back(i, checks);
  }
  draw_legend(canvas, area, {wrong, failed});
  draw_plot(canvas, area,
            {.x = {.label = "Iteration",
                   .range = {-0.3, static_cast<double>(states.size()) - 0.7},
                   .whole_numbers = true},
             .y = {.range = {-0.05 * highest, 1.08 * highest}, .whole_numbers = true},
             .series = {wrong, failed}});
}

void draw_iterations(Canvas& canvas, QRectF area, const Result& result) {
  if (result.trace.empty()) return canvas.notice(area, "Only the layered kernel records its iterations.");
  const auto& problem = result.problem<DecodeProblem>();
  const Theme& theme = canvas.theme();
  const Bits sent = ldpc::whole_codeword(problem.code, result.arrays[DecodeProblem::messages],
                                         result.arrays[DecodeProblem::codewords]);
  std::vector<State> states;
  for (const TraceStep& step : result.trace) states.push_back(state_of(problem, step.state, sent));
  const int last = static_cast<int>(states.size()) - 1;
  const int frame = std::min(last, canvas.viewpoint().frame.value_or(last));
  const Array& beliefs = result.trace[frame].state;
  const State& state = states[frame];

  canvas.text(take_bottom(area, 18),
              "Blue leans to 0 and orange to 1, the more so the fuller the colour. Marked bits are wrong, or "
              "still unknown.",
              {.pixels = 12, .colour = theme.muted, .align = align_left});
  draw_progress(canvas, take_right(area, area.width() * 0.32), states, frame);
  const auto tip = [beliefs, sent](Index bit) {
    return qformat("Bit {} was sent as {}\nBelief {}, where 16 is one clean symbol", bit, sent[bit],
                   short_number(beliefs.at(bit)));
  };
  const QString when = frame == 0 ? "From the channel" : QString("After iteration %1").arg(frame);
  const QRectF left = take_left(area, area.width() * 0.64).adjusted(0, 0, -16, 0);
  const std::vector<Index> checked =
      draw_checks(canvas, area.adjusted(0, 0, -12, 0), problem.code, state.guess, state.failed,
                  qt(counted(static_cast<double>(std::ranges::count(state.failed, 1)), "failed check")));
  draw_bit_map(canvas, left,
               {.heading = when + qt(": " + counted(static_cast<double>(state.wrong.size()), "bit") +
                                     " wrong or unknown"),
                .zc = problem.code.zc,
                .columns = problem.bits() / problem.code.zc,
                .colour =
                    [&](Index bit) {
                      return beliefs.at(bit) == 0 ? theme.surface : theme.diverging(beliefs.at(bit) / 64);
                    },
                .tip = tip,
                .marked = state.wrong,
                .ringed = checked});
}

QString iterations_caption(const Result& result) {
  const Array& errors = result.arrays[DecodeProblem::errors];
  const auto right = std::count(errors.data<int>(), errors.data<int>() + errors.size(), 0);
  return qt("The first block, as its checks correct it. In all, " + format_count(static_cast<double>(right)) +
            " of " + counted(static_cast<double>(errors.size()), "message") + " came through whole.");
}

}  // namespace

View iterations_view() {
  return {
      .name = "iterations",
      .label = "Iterations",
      .caption = iterations_caption,
      .draw = draw_iterations,
      .needs_trace = true,
      .frames = [](const Result& result) { return std::max(0, static_cast<int>(result.trace.size()) - 1); },
      .follows_pointer = true,
      .hint = fixed_caption("Hover over a check to see its XOR.")};
}

}  // namespace gx::ui
