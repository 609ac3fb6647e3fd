#include "compute/core/text.h"
#include "ui/charts/contest.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/timing_charts.h"
#include "ui/drawing/zoomed_plot.h"

namespace gx::ui {
namespace {

struct Roof {
  QString device;
  double bandwidth = 0;
  double flops = 0;
  bool recorded = false;

  [[nodiscard]] double ridge() const { return flops / bandwidth; }
  bool operator==(const Roof&) const = default;
};

struct Dot {
  /// Flops per byte, and per second.
  QPointF place;
  QString series;
  SharedRecord record;
};

struct RooflinePicture {
  std::vector<Roof> roofs;
  std::vector<Dot> dots;
  SharedRecord chosen;
};

bool is_free(const QRectF& place, const std::vector<QRectF>& taken) {
  return std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); });
}

void draw_roof(const Canvas& canvas, const PlotFrame& frame, const Roof& roof) {
  const auto [left, right] = frame.x.range;
  const double start = std::min(left, roof.ridge());
  draw_series(canvas, frame,
              {{.colour = canvas.theme().muted,
                .points = {{start, start * roof.bandwidth},
                           {roof.ridge(), roof.flops},
                           {std::max(right, roof.ridge()), roof.flops}},
                .line = roof.recorded ? Qt::DashLine : Qt::SolidLine}});
}

/// Moved left for a marker, it may lie across a slope, so it has a background.
void label_roof(const Canvas& canvas, const PlotFrame& frame, const Roof& roof,
                const std::vector<QRectF>& markers, std::vector<QRectF>& labels) {
  const double right = frame.x.range.max;
  const QString text =
      roof.device + qt(": " + format_si(roof.bandwidth, "B/s") + ", " + format_si(roof.flops, "FLOP/s"));
  const TextStyle style{.pixels = 12, .colour = canvas.theme().muted, .align = align_right};
  const double width = Canvas::text_width(text, style) + 6;
  QRectF label(frame.pixel(right, std::min(roof.flops, right * roof.bandwidth)) - QPointF(width, 18),
               QSizeF(width, 16));
  while (!is_free(label, labels)) label.translate(0, -1);
  while (!is_free(label, markers)) label.translate(-1, 0);
  if (!frame.area.contains(label.center())) return;
  canvas.box(label.adjusted(0, 2, 0, -1), canvas.theme().surface);
  canvas.text(labels.emplace_back(label), text, style);
}

void draw_roofline(Canvas& canvas, QRectF area, const RooflinePicture& picture) {
  draw_answer(canvas, area, what_bounds(*picture.chosen));
  if (picture.dots.empty())
    return canvas.notice(area,
                         picture.chosen->cost.within_device
                             ? "No flops are counted for this problem, so it has no place under the roof."
                             : "");
  std::vector<Series> series;
  Extent intensities;
  Extent rates;
  ChartStyles styles(canvas.theme());
  for (const Dot& dot : picture.dots) {
    auto line = std::ranges::find(series, dot.series, &Series::name);
    if (line == series.end()) {
      line = series.insert(line, styles.named(*dot.record, dot.series));
      line->line = Qt::NoPen;
      line->marker_size = 10;
    }
    if (canvas.viewpoint().hidden.contains(dot.series)) continue;
    line->points.push_back(dot.place);
    intensities.include({dot.place.x() / 2, dot.place.x() * 2});
    rates.include({dot.place.y() / 1.5, dot.place.y()});
  }
  for (const Roof& roof : picture.roofs) {
    intensities.include({roof.ridge() / 8, roof.ridge() * 8});
    rates.include({roof.flops / 16, roof.flops * std::pow(1.6, picture.roofs.size())});
  }
  draw_switches(canvas, area, series);
  PlotAxis y = axis_over("Arithmetic", rates, 10);
  y.format = [](double rate) { return qt(format_si(rate, "FLOP/s")); };
  const PlotFrame frame =
      draw_zoomed_axes(canvas, area, axis_over("Flops for each byte that must move", intensities, 10), y);
  std::vector<QRectF> labels;
  std::vector<QRectF> markers;
  for (const Series& each : series) {
    for (const QPointF place : each.points)
      markers.emplace_back(frame.pixel(place.x(), place.y()) - QPointF(11, 11), QSizeF(22, 22));
  }
  for (const Roof& roof : picture.roofs) draw_roof(canvas, frame, roof);
  for (const Roof& roof : picture.roofs) label_roof(canvas, frame, roof, markers, labels);
  draw_series(canvas, frame, series);
  for (const Dot& dot : picture.dots) {
    const QPointF centre = frame.pixel(dot.place.x(), dot.place.y());
    if (!frame.area.contains(centre) || canvas.viewpoint().hidden.contains(dot.series)) continue;
    if (dot.record == picture.chosen)
      canvas.box(centred({centre, centre}, {20, 20}), {}, 10, canvas.theme().text);
    const TextStyle style{.pixels = 11, .colour = canvas.theme().muted, .align = align_right};
    const QString name = qt(dot.record->kernel.name);
    const double width = Canvas::text_width(name, style) + 2;
    const QRectF label(centre - QPointF(width + 13, 6), QSizeF(width, 12));
    if (frame.area.contains(label) && is_free(label, labels))
      canvas.text(labels.emplace_back(label), name, style);
    canvas.tip(centred({centre, centre}, {14, 14}),
               [&dot](QPointF) { return timing_details(*dot.record) + "\n" + what_bounds(*dot.record); });
  }
}

}  // namespace

QString what_bounds(const Record& record) {
  const QString name = series_name(record, {});
  const Cost& cost = record.cost;
  if (!record.verdict.passed) return name + " gave a wrong result";
  if (!cost.within_device)
    return name + " moves data to or from the host, which the device's own ceilings do not cover";
  if (!record.copy_bandwidth || (cost.flops > 0 && !record.peak_flops))
    return name + " has no measured ceilings";

  const double memory_ms = 1000 * cost.bytes / *record.copy_bandwidth;
  const double arithmetic_ms = cost.flops > 0 ? 1000 * cost.flops / record.peak_flops.value_or(1) : 0;
  const bool by_memory = memory_ms >= arithmetic_ms;
  const double time_ms = record.timing.kernel.median_ms;
  const double share = std::max(memory_ms, arithmetic_ms) / time_ms;
  const QString reach =
      qt(format_share(share) + " of the " +
         (by_memory ? "copy bandwidth, " + format_si(*record.copy_bandwidth, "B/s")
                    : "arithmetic ceiling, " + format_si(record.peak_flops.value_or(0), "FLOP/s")));
  if (share >= 0.5) {
    const char* cause = !by_memory || share < 1.1 ? ""
                        : record.timing.cache == Cache::hot
                            ? ". A hot cache holds its data"
                            : ". It can pass a copy, which writes as much as it reads";
    return name + (by_memory ? " is bound by memory" : " is bound by arithmetic") + ": it reaches " + reach +
           cause;
  }
  constexpr double launch_bound_ms = 0.02;
  if (time_ms < launch_bound_ms)
    return name + " is bound by the time that it takes to start: so small a problem reaches " + reach;
  if (cost.flops == 0)
    return name + " reaches " + reach +
           ". Its time goes on computing, on waiting, or on more traffic than the problem needs";
  return name + " reaches " + reach +
         ", the nearer of its two limits. Its time goes on waiting, or on more work or traffic than the "
         "problem needs";
}

Figure roofline_chart(Records records, SharedRecord chosen) {
  std::erase_if(records, [](const SharedRecord& record) { return !record->timing.measured; });
  if (records.empty())
    return notice_figure("Press Measure to place the kernels under this device's ceilings.");
  const auto picture = std::make_shared<RooflinePicture>();
  picture->chosen = chosen && chosen->timing.measured ? std::move(chosen) : records.back();
  for (const SharedRecord& record : records) {
    const auto rate = record->per_second(record->cost.flops);
    if (!rate || record->cost.bytes <= 0 || !record->cost.within_device) continue;
    picture->dots.push_back(
        {{record->cost.flops / record->cost.bytes, *rate}, series_name(*record, {}), record});
    Roof roof{(device_label(*record) + " " + qt(record->parameter("type"))).trimmed(),
              record->copy_bandwidth.value_or(0), record->peak_flops.value_or(0), !record->recording.empty()};
    // A kernel that brings in other units, such as the tensor cores for f32, has a roof of its own.
    const auto usual = std::ranges::find(picture->roofs, roof.device, &Roof::device);
    if (usual != picture->roofs.end() && std::abs(std::log2(roof.flops / usual->flops)) > 0.5)
      roof.device += qt(", " + record->kernel.name);
    if (roof.bandwidth > 0 && roof.flops > 0 &&
        std::ranges::count(picture->roofs, roof.device, &Roof::device) == 0)
      picture->roofs.push_back(roof);
  }
  return {.title = qt("Roofline of " + records.front()->experiment),
          .caption =
              "A roof rises with the device's measured copy bandwidth, and levels off at its measured "
              "arithmetic. " +
              method_of(records),
          .origin = devices_of(records),
          .draw = [picture](Canvas& canvas, QRectF area) { draw_roofline(canvas, area, *picture); }};
}

}  // namespace gx::ui
