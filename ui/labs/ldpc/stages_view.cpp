#include "ui/charts/contest.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

constexpr std::array names{
    "1. Reverse", "2. Pad", "3. Encode", "4. Unpack", "Fused, all at once", "Fused, in calls of eight"};

void draw_stages(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  if (const auto fault = first_fault(result)) return canvas.notice(area, *fault);
  std::vector<double> times;
  for (const Variant& run : result.variants) times.push_back(run.result->record.timing.kernel.median_ms);
  const double staged = times[0] + times[1] + times[2] + times[3];
  const QString batching =
      result.setup.parameters.integer("blocks") > 8
          ? QString("Calls of eight take %1× as long as one call.").arg(times[5] / times[4], 0, 'f', 1)
          : "Send more than eight blocks to see what calls cost.";
  canvas.text(
      take_bottom(area, 30),
      QString("The four stages take %1× as long as the fused kernel. ").arg(staged / times[4], 0, 'f', 1) +
          batching,
      {.pixels = 14, .bold = true});
  const double height = area.height() / names.size();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Record& record = result.variants[i].result->record;
    QRectF row = centred(take_top(area, height), {area.width(), std::min(height - 8, 34.0)});
    canvas.tip(row, timing_details(record));
    canvas.text(take_left(row, 180).adjusted(0, 0, -12, 0), names.at(i),
                {.pixels = 14, .align = align_right});
    canvas.box(take_left(row, std::max(1.0, (row.width() - 130) * times[i] / std::ranges::max(times))),
               kernel_style(theme, record).colour, 3);
    canvas.text(row.adjusted(8, 0, 0, 0), qt(record.time_text()), {.align = align_left});
  }
}

}  // namespace

View stages_view() {
  Extras extras{.measured = true};
  for (const char* stage : {"reverse", "pad", "encode", "unpack", "all"})
    extras.variants.push_back({{"format", "oai"}, {"stage", stage}, {"calls", "all"}});
  extras.variants.push_back({{"format", "oai"}, {"stage", "all"}, {"calls", "eight"}});
  return {.name = "stages",
          .label = "Stages",
          .caption = fixed_caption(
              "What OpenAirInterface's formats cost on this device: each stage on its own, and all "
              "in one kernel."),
          .draw = draw_stages,
          .example = {{"blocks", "128"}, {"format", "oai"}},
          .extras = extras};
}

}  // namespace gx::ui
