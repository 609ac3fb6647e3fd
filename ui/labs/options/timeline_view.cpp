#include "compute/core/text.h"
#include "compute/labs/options/plans.h"
#include "ui/charts/contest.h"
#include "ui/charts/record_labels.h"
#include "ui/drawing/plot.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

/// In the order of Activity::Kind, which is that of the lanes from the top.
constexpr std::array kinds{"Host work", "Upload", "Kernel", "Download"};
constexpr std::array<std::size_t, 4> kind_colours{4, 1, 2, 3};
/// The steps that the time axis zooms in.
constexpr Index ticks = 4096;

double busy_ms(const Timeline& timeline, Activity::Kind kind) {
  double total = 0;
  for (const Activity& activity : timeline)
    total += activity.kind == kind ? activity.end_ms - activity.start_ms : 0;
  return total;
}

void draw_lanes(Canvas& canvas, const PlotFrame& frame, const QRectF& row, const Timeline& timeline) {
  const double height = row.height() / kinds.size();
  for (std::size_t kind = 0; kind < kinds.size() && height >= 8; ++kind) {
    canvas.text({frame.area.left() - 66, row.top() + height * static_cast<double>(kind), 62, height},
                kinds.at(kind),
                {.pixels = height < 13 ? 9 : 11, .colour = canvas.theme().muted, .align = align_right});
  }
  for (const Activity& activity : timeline) {
    const auto kind = static_cast<std::size_t>(activity.kind);
    const double left = frame.pixel(activity.start_ms, 0).x();
    const double width = std::max(1.5, frame.pixel(activity.end_ms, 0).x() - left - 0.7);
    const QRectF bar =
        QRectF(left, row.top() + height * static_cast<double>(kind), width, height - 1) & frame.area;
    if (bar.isEmpty()) continue;
    canvas.box(bar, canvas.theme().series(kind_colours.at(kind)), 1);
    canvas.tip(bar.adjusted(-2, 0, 2, 0),
               qformat("{}, chunk {}: {}, starting at {}\n{} in all", kinds.at(kind), activity.chunk + 1,
                       format_time(activity.end_ms - activity.start_ms), format_time(activity.start_ms),
                       format_time(busy_ms(timeline, activity.kind))));
  }
}

QString answer(const std::vector<Entrant>& methods) {
  QString fastest = winners(methods);
  const Entrant& plain = methods.front();
  if (fastest.isEmpty() || plain.record() == nullptr) return fastest;
  const double share = busy_ms(plain.variant->result->timeline, Activity::Kind::kernel) /
                       plain.record()->timing.kernel.median_ms;
  if (methods.size() == 1)
    return QString("The kernel is %1 of the job. Nothing has to travel, so there is one method")
        .arg(qt(format_share(share)));
  return QString("%1. With %2, the kernel is %3 of the job")
      .arg(fastest, plain.name, qt(format_share(share)));
}

void draw_timeline(Canvas& canvas, QRectF area, const Result& result) {
  const Theme& theme = canvas.theme();
  std::vector<Entrant> methods;
  for (const Variation& variation : options::job_methods_plan(result))
    methods.push_back(entrant(result, methods.size(), qt(variation.kernel)));
  draw_answer(canvas, area, answer(methods));
  // The checked run stands in until its method has been measured.
  const Variant checked{.result = SharedResult(SharedResult(), &result)};
  for (Entrant& method : methods) {
    if (method.variant == nullptr && method.name == qt(result.record.kernel.name)) method.variant = &checked;
  }
  for (const KernelInfo& method : result.ladder) {
    const std::string lack = method.refusal(*result.setup.problem, result.record.device);
    if (!lack.empty())
      canvas.text(take_bottom(area, 16), qt(method.name + " " + lack + "."),
                  {.pixels = 11, .colour = theme.muted, .align = align_left});
  }

  const Span shown = canvas.visible(0, 1, ticks).columns;
  const double tick_ms = std::max(longest_time(methods), 1e-3) * 1.02 / ticks;
  const PlotFrame frame = draw_plot(canvas, area,
                                    {.x = {.label = "Time since the job began",
                                           .range = {tick_ms * static_cast<double>(shown.first),
                                                     tick_ms * static_cast<double>(shown.end())},
                                           .format = time_tick},
                                     .y = row_axis(176)});
  canvas.zoomable(frame.area, 0, 1, ticks);
  QRectF rows(area.left(), frame.area.top(), frame.area.right() - area.left(), frame.area.height());
  for (const Entrant& method : methods) {
    const QRectF row = take_top(rows, frame.area.height() / static_cast<double>(methods.size()));
    canvas.line(row.topLeft(), row.topRight(), theme.line);
    QRectF label = centred({row.topLeft(), QSizeF(110, row.height())}, {110, 34});
    const Record* record = method.record();
    canvas.tip(label, record != nullptr ? timing_details(*record) + "\n" + qt(record->kernel.idea)
                                        : method.excuse());
    canvas.text(take_top(label, 18), method.name, {.align = align_left, .bold = true});
    if (record == nullptr) {
      canvas.text(row.adjusted(184, 0, 0, 0), method.excuse(),
                  {.pixels = 12, .colour = theme.muted, .align = align_left});
      continue;
    }
    canvas.text(label, qt(record->time_text()), {.pixels = 12, .align = align_left});
    draw_lanes(canvas, frame, centred(row, {row.width(), std::min(row.height() - 4, 160.0)}),
               method.variant->result->timeline);
  }
}

QString timeline_caption(const Result& result) {
  return result.record.device.backend() == Backend::cpu
             ? "The median job. On the CPU nothing travels, so the transfer methods need an OpenCL or CUDA "
               "device."
             : "Each method's median job, from the device's events. The "
               "host writes the inputs and reads the prices.";
}

}  // namespace

View timeline_view() {
  return {.name = "timeline",
          .label = "Timeline",
          .caption = timeline_caption,
          .draw = draw_timeline,
          .extras = {.measured = true, .plan = "job-methods"}};
}

}  // namespace gx::ui
