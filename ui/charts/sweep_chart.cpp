#include "ui/charts/contest.h"
#include "ui/charts/kernel_looks.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/sweep_lines.h"
#include "ui/drawing/zoomed_plot.h"

namespace gx::ui {
namespace {

/// More would bury the chart.
constexpr std::size_t most_crossovers = 2;
constexpr std::size_t most_whiskers = 600;

struct SweepPicture {
  SweepLines data;
  ParameterSpec x;
  SweepStyle style;
  std::vector<Crossover> crossovers;
  /// The axis spans these, so that a gap shows.
  std::set<double> asked;
};

double log_base_for(Scale scale, Extent extent, double base) {
  return scale == Scale::log || (scale == Scale::automatic && extent.high > 30 * extent.low) ? base : 0;
}

PlotAxis x_axis(const SweepPicture& picture, Extent extent) {
  const bool choices = picture.x.kind == ParameterKind::choice;
  if (choices) extent = {extent.low - 0.4, extent.high + 0.4};
  PlotAxis axis =
      axis_over(axis_label(picture.x), extent, choices ? 0 : log_base_for(picture.style.x_scale, extent, 2));
  axis.whole_numbers = picture.x.kind != ParameterKind::real;
  axis.format = [&picture](double position) { return position_text(picture.x, position); };
  return axis;
}

PlotAxis y_axis(const SweepPicture& picture, Extent extent) {
  PlotAxis axis = axis_over(picture.data.label, extent, log_base_for(picture.style.y_scale, extent, 10));
  if (axis.log_base == 0) axis.range = {0, axis.range.max * 1.03};
  axis.format = [&picture](double value) { return picture.data.text_of(value); };
  return axis;
}

QString crossover_sentence(const SweepPicture& picture) {
  QStringList sentences;
  for (const Crossover& crossover : picture.crossovers) {
    const auto where = [&](double position) {
      const auto at = [&](const char* words, double value) {
        return QString(words).arg(qt(picture.x.name), position_text(picture.x, value));
      };
      if (position == HUGE_VAL) return at("not by %1 = %2", crossover.compared.max);
      if (position == -HUGE_VAL) return at("already at %1 = %2", crossover.compared.min);
      return at("from %1 ≈ %2", QString::number(position, 'g', 2).toDouble());
    };
    sentences << (crossover.alone == HUGE_VAL
                      ? QString("%1: behind the CPU at %2 = %3")
                            .arg(crossover.gpu, qt(picture.x.name),
                                 position_text(picture.x, crossover.compared.max))
                      : QString("%1: ahead of the CPU %2; with transfers, %3")
                            .arg(crossover.gpu, where(crossover.alone), where(crossover.with_transfers)));
  }
  return sentences.join(". ");
}

void mark_crossovers(const Canvas& canvas, const PlotFrame& frame, const SweepPicture& picture) {
  double top = frame.area.top();
  for (const Crossover& crossover : picture.crossovers) {
    for (const auto& [position, when] :
         {std::pair{crossover.alone, " overtakes"}, {crossover.with_transfers, " with transfers"}}) {
      if (!(position > frame.x.range.min && position < frame.x.range.max)) continue;
      const double x = frame.pixel(position, 1).x();
      const QString text = (picture.crossovers.size() > 1 ? crossover.gpu : "GPU") + when;
      const TextStyle style{.pixels = 11, .colour = canvas.theme().muted};
      const double width = Canvas::text_width(text, style) + 8;
      const QRectF label(x + width < frame.area.right() ? x + 1 : x - width - 1, top, width, 15);
      canvas.line({x, top}, {x, frame.area.bottom()}, style.colour, 1.2, Qt::DotLine);
      canvas.box(label, canvas.theme().surface);
      canvas.text(label, text, style);
      top += 15;
    }
  }
}

/// Its quartiles, a ring if it is in doubt, and a cross at the foot if it is wrong.
void annotate(const Canvas& canvas, const PlotFrame& frame, const SweepPoint& point, bool with_whisker) {
  const QPointF centre = frame.pixel(point.x, point.value);
  if (centre.x() < frame.area.left() || centre.x() > frame.area.right()) return;
  if (!point.record->verdict.passed)
    return canvas.text({centre.x() - 30, frame.area.bottom() - 18, 60, 16}, "✗ wrong",
                       {.pixels = 12, .colour = canvas.theme().bad});
  if (!with_whisker || std::isnan(point.value) || !frame.area.contains(centre)) return;
  const auto end = [&](double value) {
    return QPointF(centre.x(),
                   std::clamp(frame.pixel(point.x, value).y(), frame.area.top(), frame.area.bottom()));
  };
  canvas.line(end(point.spread.low), end(point.spread.high),
              kernel_style(canvas.theme(), *point.record).colour, 1.5);
  if (!point.record->doubts().empty())
    canvas.box(centred({centre, centre}, {15, 15}), {}, 7.5, canvas.theme().muted);
}

void draw_sweep(Canvas& canvas, QRectF area, const SweepPicture& picture) {
  if (!picture.crossovers.empty()) draw_answer(canvas, area, crossover_sentence(picture));
  draw_warning(canvas, area, picture.data);
  std::vector<Series> keys;
  std::vector<Series> series;
  const auto points = std::make_shared<std::vector<const SweepPoint*>>();
  Extent positions;
  Extent values;
  for (const double position : picture.asked) positions.include({position, position});
  ChartStyles styles(canvas.theme());
  for (const SweepLine& line : picture.data.lines) {
    const Series& key = keys.emplace_back(styles.named(*line.points.front().record, line.name));
    if (canvas.viewpoint().hidden.contains(line.name)) continue;
    series.push_back(key);
    for (const SweepPoint& point : line.points) {
      series.back().points.emplace_back(point.x, point.value);
      points->push_back(&point);
      positions.include({point.x, point.x});
      if (point.value > 0) values.include(point.spread);
    }
  }
  for (const auto& [from, to, start, end] : picture.data.hand_overs()) {
    const auto& hidden = canvas.viewpoint().hidden;
    if (hidden.contains(from->name) || hidden.contains(to->name)) continue;
    const Series& key = keys.at(from - picture.data.lines.data());
    series.insert(series.begin(), {.colour = key.colour, .points = {start, end}, .line = key.line});
  }
  draw_switches(canvas, area, keys);
  const PlotFrame frame = draw_zoomed_axes(canvas, area, x_axis(picture, positions), y_axis(picture, values));
  mark_crossovers(canvas, frame, picture);
  for (const SweepPoint* point : *points) annotate(canvas, frame, *point, points->size() <= most_whiskers);
  draw_series(canvas, frame, series);

  canvas.tip(frame.area, [frame, points, &picture](QPointF pointer) {
    const auto distance = [&](const SweepPoint* point) {
      QPointF pixel = frame.pixel(point->x, point->value);
      if (std::isnan(point->value)) pixel.setY(frame.area.bottom() - 10);
      return QLineF(pixel, pointer).length();
    };
    const auto nearest = std::ranges::min_element(*points, {}, distance);
    if (nearest == points->end() || distance(*nearest) > 14) return QString();
    const SweepPoint& point = **nearest;
    const QString value =
        std::isnan(point.value) ? "" : picture.data.label + ": " + picture.data.text_of(point.value) + "\n";
    return value + timing_details(*point.record);
  });
}

}  // namespace

Figure sweep_chart(const Records& records, const ParameterSpec& x, const SweepStyle& style,
                   const std::vector<Value>& asked) {
  if (records.empty()) return kernel_chart({});
  const auto picture = std::make_shared<SweepPicture>(
      SweepPicture{{records, {&x}, style}, x, style, find_crossovers(records, x)});
  for (const Value& value : asked) picture->asked.insert(position_of(to_text(value), x));
  picture->data.warn_of_gaps(x, picture->asked);
  picture->crossovers.resize(std::min(picture->crossovers.size(), most_crossovers));
  return {.title = qt(records.front()->experiment + ": " +
                      metric_names.at(static_cast<std::size_t>(style.metric)) + " against " + x.name),
          .caption = method_of(records, style.with_transfers) +
                     (has_spread(records)
                          ? " Whiskers span the quartiles, and a ring marks a noisy or throttled point."
                          : ""),
          .origin = devices_of(records),
          .draw = [picture](Canvas& canvas, QRectF area) { draw_sweep(canvas, area, *picture); }};
}

}  // namespace gx::ui
