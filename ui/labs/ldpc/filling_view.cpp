#include "compute/core/text.h"
#include "compute/labs/ldpc/receive_problem.h"
#include "ui/labs/ldpc/parts.h"
#include "ui/labs/ldpc/ring.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using ldpc::ReceiveProblem;

double places_in(const std::vector<int>& times) {
  return static_cast<double>(std::ranges::count_if(times, [](int each) { return each > 0; }));
}

void draw_account(const Canvas& canvas, QRectF area, const QString& heading, const QStringList& lines) {
  canvas.text(take_top(area, 22), heading, {.pixels = 15, .align = align_left, .bold = true});
  for (const QString& line : lines)
    canvas.text(take_top(area, 20), line, {.pixels = 14, .align = align_left});
}

void draw_filling(Canvas& canvas, QRectF area, const Result& result) {
  const auto& problem = result.problem<ReceiveProblem>();
  const Theme& theme = canvas.theme();
  draw_parts_key(canvas, area, problem.code, problem.plan.fillers(),
                 2 * problem.code.zc + problem.buffer_bits);
  QRectF side = take_right(area, area.width() * 0.44);
  const double height = std::min(76.0, side.height() / problem.transmissions());
  side = centred(side, {side.width(), height * problem.transmissions()});

  // Each transmission's places: 1 where it brings a new one, and 2 where it adds to one.
  std::vector<std::vector<int>> tracks;
  std::vector<int> total(problem.buffer_bits);
  const double moment = 1 + canvas.viewpoint().moment(problem.transmissions() - 1);
  for (int each = 0; each < moment; ++each) {
    const ldpc::RateMatching matching = problem.matching_for(problem.versions[each]);
    const auto count = static_cast<int>(matching.short_length * std::min(1.0, moment - each));
    std::vector<int>& track = tracks.emplace_back(times_sent(matching, count));
    const double before = places_in(total);
    for (std::size_t place = 0; place < track.size(); ++place) {
      const bool is_new = total[place] == 0;
      total[place] += track[place];
      if (track[place] > 0) track[place] = is_new ? 1 : 2;
    }
    draw_account(
        canvas, take_top(side, height), qformat("Transmission {}, rv {}", each + 1, problem.versions[each]),
        {qformat("{}, of which {} are new", counted(count, "bit"), format_count(places_in(total) - before)),
         qformat("Code rate so far: {:.2f}", 1.0 * problem.plan.payload / problem.g / (each + 1))});
  }

  const Ring ring =
      draw_ring(canvas, area, problem,
                {problem.versions.begin(), problem.versions.begin() + std::ssize(tracks)}, total);
  const double pitch = std::clamp(ring.radius / 9, 8.0, 18.0);
  for (int each = 0; each < std::ssize(tracks); ++each) {
    const double out = -18 - pitch * (each + 0.5);
    for_each_run(
        ring.bits, [&](int place) { return tracks[each][place]; },
        [&](int begin, int end, int kind) {
          if (kind > 0)
            ring.arc(canvas, begin, end, out, kind == 1 ? theme.text : theme.muted,
                     kind == 1 ? pitch - 4 : 2.5);
        });
    const QRectF badge =
        centred({ring.point(problem.start_of(problem.versions[each]), out), QSizeF()}, {19, 19});
    canvas.box(badge, theme.surface, 9.5, theme.text);
    canvas.text(badge, QString::number(each + 1), {.pixels = 12, .bold = true});
  }
  const double share = places_in(total) / (problem.buffer_bits - problem.matching_for(0).fillers);
  canvas.text(centred(area, {ring.radius, 24}), qt(format_share(share) + " full"),
              {.pixels = 16, .bold = true});
}

}  // namespace

View filling_view() {
  return {
      .name = "filling",
      .label = "Circular buffer",
      .caption = fixed_caption("Each transmission starts elsewhere in the ring. A thick arc brings new bits, "
                               "and a thin one adds to LLRs that are there."),
      .draw = draw_filling,
      .example = {{"tbs", "1032"}, {"code_rate", "0.85"}, {"rv", "0,2,3,1"}},
      .frames = [](const Result& result) { return result.problem<ReceiveProblem>().transmissions() - 1; }};
}

}  // namespace gx::ui
