#include "compute/core/text.h"
#include "compute/labs/transfer/plans.h"
#include "compute/labs/transfer/problem.h"
#include "ui/charts/contest.h"
#include "ui/drawing/figure.h"

namespace gx::ui {
namespace {

void draw_methods(Canvas& canvas, QRectF area, const Result& result) {
  for (const KernelInfo& method : result.ladder) {
    if (const std::string lack = method.lack(result.record.device); !lack.empty()) {
      canvas.text(take_bottom(area, 22), qt(method.name + " " + lack + "."),
                  {.pixels = 12, .colour = canvas.theme().muted, .align = align_left});
    }
  }
  const std::vector<Variation> all = transfer::methods_plan(result);
  const double width = area.width() / 2;
  for (const std::string direction : transfer::bus_directions) {
    std::vector<Entrant> entrants;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].changes.at("direction") == direction)
        entrants.push_back(entrant(result, i, qt(all[i].kernel)));
    }
    QRectF half = take_left(area, width).adjusted(0, 0, -8, 0);
    canvas.text(take_top(half, 24),
                direction == "upload" ? "Upload: host to device" : "Download: device to host",
                {.pixels = 14, .align = align_left, .bold = true});
    QRectF band = take_top(half, 52);
    draw_answer(canvas, band, winners(entrants));
    draw_time_bars(canvas, half, entrants, true);
  }
}

QString methods_caption(const Result& result) {
  const DeviceInfo& device = result.record.device;
  const QString size =
      qt(format_bytes(static_cast<double>(result.problem<transfer::TransferProblem>().bytes)));
  if (device.backend() == Backend::cpu)
    return "The CPU has one way to copy " + size + ". An OpenCL or CUDA device has several.";
  return "Each method moves " + size + " both ways, touches every byte, and is checked. " +
         (device.shares_host_memory ? "This device shares the host's memory, so each comes down to one copy."
                                    : "The bus is the limit, and pageable memory does not reach it.");
}

}  // namespace

View methods_view() {
  return {.name = "methods",
          .label = "Methods",
          .caption = methods_caption,
          .draw = draw_methods,
          .example = {{"bytes", "2^24"}, {"direction", "upload"}},
          .extras = {.measured = true, .plan = "transfer-methods"},
          .title = "Which way should data travel?"};
}

}  // namespace gx::ui
