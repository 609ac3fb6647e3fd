#include "ui/charts/kernel_looks.h"
#include "ui/charts/map_axes.h"
#include "ui/charts/record_labels.h"
#include "ui/drawing/grid.h"

namespace gx::ui {
namespace {

/// More would be too small to read.
constexpr std::size_t most_panels = 6;

Records records_in(const SweepLines& data) {
  Records records;
  for (const SweepLine& line : data.lines) {
    for (const SweepPoint& point : line.points) records.push_back(point.record);
  }
  return records;
}

struct Panel {
  const SweepLine* line = nullptr;
  /// Row by row. Null where nothing was measured.
  std::vector<const SweepPoint*> cells;
  std::optional<Index> best;
};

struct HeatPicture {
  HeatPicture(const Records& records, const ParameterSpec& across, const ParameterSpec& up,
              const SweepStyle& style)
      : data(records, {&across, &up}, style), x(across, records_in(data)), y(up, records_in(data)) {
    for (const SweepLine& line : data.lines) add_panel(line);
    logarithmic =
        style.y_scale == Scale::log || (style.y_scale == Scale::automatic && values.high > 30 * values.low);
  }

  void add_panel(const SweepLine& line) {
    Panel& panel = panels.emplace_back(Panel{&line, std::vector<const SweepPoint*>(x.count() * y.count())});
    for (const SweepPoint& point : line.points) {
      const Index cell = y.place_of(*point.record) * x.count() + x.place_of(*point.record);
      panel.cells[cell] = &point;
      if (!(point.value > 0)) continue;
      values.include({point.value, point.value});
      if (!panel.best || (point.value < panel.cells[*panel.best]->value) == (data.metric == Metric::time))
        panel.best = cell;
    }
  }

  /// From 0 for the worst value to 1 for the best.
  [[nodiscard]] double merit(double value) const {
    if (values.high <= values.low) return 1;
    const double share = logarithmic ? std::log(value / values.low) / std::log(values.high / values.low)
                                     : (value - values.low) / (values.high - values.low);
    return data.metric == Metric::time ? 1 - share : share;
  }

  SweepLines data;
  Side x;
  Side y;
  std::vector<Panel> panels;
  Extent values;
  bool logarithmic = false;
};

void draw_key(Canvas& canvas, QRectF row, const HeatPicture& picture) {
  if (picture.values.empty()) return;
  constexpr Index shades = 256;
  const bool falls = picture.data.metric == Metric::time;
  const TextStyle style{.pixels = 12, .align = align_left};
  const QString start = picture.data.label + (picture.logarithmic ? ", log scale:  " : ":  ") +
                        picture.data.text_of(falls ? picture.values.high : picture.values.low);
  canvas.text(take_left(row, Canvas::text_width(start, style) + 8), start, style);
  draw_grid(canvas, take_left(row, 160).adjusted(0, 5, 0, -5),
            {.rows = 1, .columns = shades, .colour = [](Index, Index shade) {
               return sequential_colour(static_cast<double>(shade) / (shades - 1));
             }});
  canvas.text(row.adjusted(8, 0, 0, 0),
              picture.data.text_of(falls ? picture.values.low : picture.values.high), style);
}

void draw_panel(Canvas& canvas, QRectF area, const HeatPicture& picture, const Panel& panel) {
  const Side& x = picture.x;
  const Side& y = picture.y;
  QString heading = panel.line->name;
  if (panel.best) {
    const SweepPoint& best = *panel.cells[*panel.best];
    heading += ": best " + picture.data.text_of(best.value) + " at " +
               parameter_label(*best.record, {x.parameter.name, y.parameter.name});
  }
  canvas.text(take_top(area, 22), heading, {.align = align_left, .bold = true});
  draw_map_axes(canvas, area, x, y);
  if (area.isEmpty()) return;

  const auto at = [&panel, &x](Index row, Index column) { return panel.cells[row * x.count() + column]; };
  const auto colour = [&](Index row, Index column) {
    const SweepPoint* point = at(row, column);
    return point != nullptr && point->value > 0 ? sequential_colour(picture.merit(point->value))
                                                : canvas.theme().window;
  };
  const auto label = [&](Index row, Index column) {
    const SweepPoint* point = at(row, column);
    if (point == nullptr) return QString("–");
    if (!point->record->verdict.passed) return QString("✗ wrong");
    if (std::isnan(point->value)) return QString("–");
    // The key has the unit, and a long one would not fit.
    const QString text = picture.data.text_of(point->value);
    return (text.count(' ') > 1 ? text.section(' ', 0, 1) : text) +
           (point->record->doubts().empty() ? "" : "*");
  };
  const auto tip = [at](Index row, Index column) {
    return at(row, column) != nullptr ? timing_details(*at(row, column)->record) : QString("Not measured");
  };
  draw_grid(canvas, area, {y.count(), x.count(), colour, label, tip, 0, true});
  if (!panel.best) return;
  const VisibleCells from_top = canvas.visible(0, y.count(), x.count());
  const QRectF best = cells_in(area, from_top.rows.count, from_top.columns.count,
                               {{y.count() - 1 - *panel.best / x.count() - from_top.rows.first, 1},
                                {*panel.best % x.count() - from_top.columns.first, 1}});
  if (area.contains(best.center())) canvas.outline(best, canvas.theme().series(5), 3);
}

void draw_maps(Canvas& canvas, QRectF area, const HeatPicture& picture) {
  draw_warning(canvas, area, picture.data);
  std::vector<Series> keys;
  std::vector<const Panel*> shown;
  ChartStyles styles(canvas.theme());
  for (const Panel& panel : picture.panels) {
    Series& key = keys.emplace_back(styles.named(*panel.line->points.front().record, panel.line->name));
    key.line = Qt::NoPen;
    if (!canvas.viewpoint().hidden.contains(key.name)) shown.push_back(&panel);
  }
  if (keys.size() > 1 || shown.empty()) draw_switches(canvas, area, keys);
  const QRectF foot = take_bottom(area, 22);
  draw_key(canvas, foot, picture);
  if (shown.size() > most_panels)
    canvas.text(foot,
                QString("%1 of %2 maps").arg(most_panels).arg(shown.size()) +
                    (canvas.viewpoint().on_screen ? "; the legend chooses" : ""),
                {.pixels = 12, .colour = canvas.theme().muted, .align = align_right});
  const auto count = static_cast<Index>(std::min(shown.size(), most_panels));
  const Index columns = count > 1 ? 2 : 1;
  for (Index i = 0; i < count; ++i)
    draw_panel(canvas,
               cells_in(area, divide_up(count, columns), columns, {{i / columns, 1}, {i % columns, 1}})
                   .adjusted(0, 0, -10, 0),
               picture, *shown[i]);
}

}  // namespace

Figure heat_map(const Records& records, const ParameterSpec& x, const ParameterSpec& y,
                const SweepStyle& style) {
  if (records.empty()) return kernel_chart({});
  // Only a user's kernels have those constants, so another's map would be of noise.
  Records drawn = records;
  if (x.section == constants_section && y.section == constants_section)
    std::erase_if(drawn, [](const SharedRecord& record) { return !is_users(*record); });
  const auto picture = std::make_shared<const HeatPicture>(drawn.empty() ? records : drawn, x, y, style);
  return {.title = qt(records.front()->experiment + ": " +
                      metric_names.at(static_cast<std::size_t>(style.metric)) + " over " + x.name + " and " +
                      y.name),
          .caption = method_of(records, style.with_transfers) +
                     " Brighter is better, the best cell is outlined, and * marks a noisy or throttled one.",
          .origin = devices_of(records),
          .draw = [picture](Canvas& canvas, QRectF area) { draw_maps(canvas, area, *picture); }};
}

}  // namespace gx::ui
