#include "compute/core/text.h"
#include "compute/labs/ldpc/transport_problem.h"
#include "ui/drawing/controls.h"
#include "ui/labs/ldpc/parts.h"
#include "ui/labs/ldpc/ring.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::TransportProblem;

void draw_summary(Canvas& canvas, QRectF area, const TransportProblem& problem,
                  const std::vector<int>& times) {
  const ldpc::RateMatching& matching = problem.matching;
  const auto sent = [](auto begin, auto end) {
    return format_count(static_cast<double>(std::count_if(begin, end, [](int each) { return each > 0; })));
  };
  const auto parity = times.begin() + matching.first_filler + matching.fillers;
  area = centred(area, {area.width(), 190});
  canvas.text(take_top(area, 30), qt("The first block sends " + counted(matching.short_length, "bit")),
              {.pixels = 16, .align = align_left, .bold = true});
  for (const std::string& line :
       {"Starting at bit " + format_count(problem.start_of(problem.rv)) + " of " +
            format_count(matching.buffer_bits),
        sent(times.begin(), parity) + " of " + counted(matching.first_filler, "message bit"),
        sent(parity, times.end()) + " of " + counted(static_cast<double>(times.end() - parity), "parity bit"),
        std::ranges::max(times) > 1
            ? "It wraps, so some go " +
                  (std::ranges::max(times) == 2 ? "twice" : counted(std::ranges::max(times), "time"))
            : "No bit goes twice"}) {
    canvas.text(take_top(area, 26), qt(line), {.pixels = 14, .align = align_left});
  }
  QRectF buttons = take_bottom(area, 26);
  for (int version = 0; version < 4; ++version) {
    if (version != problem.rv)
      draw_button(canvas, buttons, QString("Try rv %1").arg(version),
                  Change{{{"rv", std::to_string(version)}}});
  }
}

void draw_buffer(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<TransportProblem>();
  const Theme& theme = canvas.theme();
  const std::vector<int> times = times_sent(problem.matching, problem.matching.short_length);
  draw_parts_key(canvas, area, problem.code, problem.plan.fillers(),
                 2 * problem.code.zc + problem.buffer_bits);
  draw_summary(canvas, take_right(area, area.width() * 0.42), problem, times);

  const Ring ring = draw_ring(canvas, area, problem, {problem.rv}, times);
  for_each_run(
      ring.bits, [&](int place) { return times[place]; },
      [&](int begin, int end, int count) {
        for (int lap = 0; lap < std::min(count, 4); ++lap)
          ring.arc(canvas, begin, end, -22 - 8 * lap, theme.text, 5);
      });
  canvas.text(centred(area, {ring.radius, 20}), "Inner line: sent", {.pixels = 12, .colour = theme.muted});
}

}  // namespace

View buffer_view() {
  return {
      "buffer", "Circular buffer",
      fixed_caption("The codeword, less its punctured bits, is read as a ring from the redundancy version's "
                    "start. Fillers are skipped."),
      draw_buffer};
}

}  // namespace gx::ui
