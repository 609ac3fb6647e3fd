#include <QStringList>

#include "ui/charts/library_ratios.h"
#include "ui/charts/map_axes.h"
#include "ui/charts/record_labels.h"
#include "ui/drawing/grid.h"

namespace gx::ui {
namespace {

/// More would be too small to read.
constexpr std::size_t most_panels = 4;

struct RatioPicture {
  RatioPicture(const Records& records, const Axes& axes, bool with_transfers)
      : data(records, axes, with_transfers), all_groups(data.groups.size()) {
    data.groups.resize(std::min(all_groups, most_panels));
    if (data.sides.size() != 2) return;
    for (const ParameterSpec& side : data.sides) grid.emplace_back(side, records);
    if (grid[0].count() * grid[1].count() >= 2 * std::ssize(data.problems)) grid.clear();
  }

  /// At least from half the library's speed to twice it. The groups of one device share it.
  [[nodiscard]] Extent scale_of(const RatioGroup& shown) const {
    const auto device_of = [](const RatioGroup& group) {
      return group.ratios.begin()->second.either()->device.id;
    };
    Extent values{0.5, 2};
    for (const RatioGroup& group : data.groups) {
      if (device_of(group) != device_of(shown)) continue;
      for (const auto& [problem, ratio] : group.ratios) {
        if (!std::isnan(ratio.value)) values.include({ratio.value, ratio.value});
      }
    }
    return values;
  }

  LibraryRatios data;
  std::size_t all_groups;
  /// Across and up, if the problems fill a grid. Otherwise each is a row.
  std::vector<Side> grid;
};

QString details(const Ratio& ratio) {
  QStringList parts;
  if (!std::isnan(ratio.value)) parts << ratio.text() + " the library's speed";
  if (ratio.either()) parts << timing_details(*ratio.either());
  if (ratio.ours && ratio.library && ratio.library->verdict.passed)
    parts << qt("Library: " + ratio.library->kernel.name + ", " + ratio.library->time_text());
  return parts.join('\n');
}

QString marked_text(const Ratio& ratio) {
  const bool doubtful = !std::isnan(ratio.value) && !(ratio.ours->doubts() + ratio.library->doubts()).empty();
  return ratio.text() + (doubtful ? "*" : "");
}

void draw_map(Canvas& canvas, QRectF area, const RatioPicture& picture, const RatioGroup& group) {
  const Side& x = picture.grid[0];
  const Side& y = picture.grid[1];
  std::map<std::pair<Index, Index>, Ratio> cells;
  for (const auto& [problem, ratio] : group.ratios)
    cells[{y.place_of(*ratio.either()), x.place_of(*ratio.either())}] = ratio;
  const auto at = [cells](Index row, Index column) {
    return cells.contains({row, column}) ? cells.at({row, column}) : Ratio();
  };
  const Extent scale = picture.scale_of(group);
  const double reach = std::log(std::max(scale.high, 1 / scale.low));
  const auto colour = [&](Index row, Index column) {
    const double value = at(row, column).value;
    return std::isnan(value) ? canvas.theme().window : canvas.theme().diverging(std::log(value) / reach);
  };
  const auto label = [&](Index row, Index column) { return marked_text(at(row, column)); };
  const auto tip = [at](Index row, Index column) { return details(at(row, column)); };
  draw_map_axes(canvas, area, x, y);
  draw_grid(canvas, area.adjusted(0, 4, 0, 0), {y.count(), x.count(), colour, label, tip, 0, true});
}

/// If they do not all fit, those with the lowest ratios stay, in their own order.
std::vector<QString> rows_that_fit(const LibraryRatios& data, std::size_t room) {
  std::map<QString, double> lowest;
  for (const RatioGroup& group : data.groups) {
    for (const auto& [problem, ratio] : group.ratios) {
      const bool is_wrong = ratio.ours && !ratio.ours->verdict.passed;
      double& least = lowest.try_emplace(problem, HUGE_VAL).first->second;
      least = std::fmin(least, is_wrong ? 0 : ratio.value);
    }
  }
  std::vector<QString> rows = data.problems;
  std::erase_if(rows, [&](const QString& problem) { return !lowest.contains(problem); });
  std::vector<QString> ranked = rows;
  std::ranges::stable_sort(ranked, {}, [&](const QString& problem) { return lowest.at(problem); });
  ranked.resize(std::min(room, ranked.size()));
  std::erase_if(rows, [&](const QString& problem) { return std::ranges::count(ranked, problem) == 0; });
  return rows;
}

struct Rows {
  std::vector<QString> names;
  TextStyle text;
  double name_width = 0;
  double ratio_width = 0;
  double kernel_width = 40;
};

/// From the line at 1×, so that a loss points the other way.
void draw_bar(const Canvas& canvas, const PlotFrame& frame, QRectF row, const Ratio& ratio,
              const Rows& rows) {
  TextStyle text = rows.text;
  const Theme& theme = canvas.theme();
  const double even = frame.pixel(1, 0).x();
  const bool loses = ratio.value < 1;
  if (!std::isnan(ratio.value)) {
    const double half = std::min(row.height() * 0.34, 18.0);
    canvas.box(QRectF(QPointF(even, row.center().y() - half),
                      QPointF(frame.pixel(ratio.value, 0).x(), row.center().y() + half))
                   .normalized(),
               theme.diverging(loses ? -1 : 1));
  }
  text.align = align_left;
  if (std::isnan(ratio.value)) text.colour = ratio.text().startsWith("✗") ? theme.bad : theme.muted;
  text.bold = loses;
  row.setLeft(frame.area.right() + 8);
  if (std::isnan(ratio.value)) return canvas.text(row, ratio.text(), text);
  canvas.text(take_left(row, rows.ratio_width), marked_text(ratio), text);
  if (rows.kernel_width > 0)
    canvas.text(row, qt(ratio.ours->kernel.name), {text.pixels - 1, theme.muted, align_left});
}

void draw_bars(Canvas& canvas, QRectF area, const RatioPicture& picture, const RatioGroup& group,
               const Rows& rows) {
  const Theme& theme = canvas.theme();
  canvas.text(take_bottom(area, 18).adjusted(rows.name_width, 0, 0, 0), "Speed over the library's, log scale",
              {.pixels = 12, .align = align_left});
  const double remarks =
      std::min(rows.ratio_width + rows.kernel_width, (area.width() - rows.name_width) * 0.55);
  const Extent scale = picture.scale_of(group);
  // On a log scale, half the speed lies as far from the line as twice the speed.
  const PlotAxis axis{.range = {scale.low / 1.1, scale.high * 1.1},
                      .log_base = scale.high > 30 * scale.low ? 10.0 : 2.0,
                      .format = [](double ratio) { return short_number(ratio, 3) + "×"; },
                      .margin = 20};
  const PlotFrame frame =
      draw_plot(canvas, area.adjusted(rows.name_width - 14, 0, 16 - remarks, 0), {axis, row_axis(18)});

  QRectF rest(area.left(), frame.area.top(), area.width(), frame.area.height());
  QColor stripe = theme.muted;
  stripe.setAlpha(16);
  for (bool striped = false; const QString& problem : rows.names) {
    const QRectF row = take_top(rest, frame.area.height() / static_cast<double>(rows.names.size()));
    if (std::exchange(striped, !striped)) canvas.box(row, stripe);
    if (rows.name_width > 0)
      canvas.text({row.topLeft(), QSizeF(rows.name_width - 4, row.height())}, problem, rows.text);
    const Ratio ratio = group.ratios.contains(problem) ? group.ratios.at(problem) : Ratio();
    canvas.tip(row, [ratio](QPointF) { return details(ratio); });
    draw_bar(canvas, frame, row, ratio, rows);
  }
  canvas.line(frame.pixel(1, 0), frame.pixel(1, 1), theme.text, 1.6);
  if (const double mean = group.mean(); !std::isnan(mean))
    canvas.line(frame.pixel(mean, 0), frame.pixel(mean, 1), theme.text, 1.2, Qt::DashLine);
}

Rows lay_out_rows(const LibraryRatios& data, QSizeF panel) {
  constexpr double lowest_row = 11;
  const double height = panel.height() - 85;  // the heading and the axis take the rest
  Rows rows{rows_that_fit(data, static_cast<std::size_t>(std::max(1.0, height / lowest_row)))};
  rows.text = {
      .pixels = std::clamp(static_cast<int>(height) / static_cast<int>(rows.names.size()) - 2, 9, 13),
      .align = align_right};
  for (const QString& name : rows.names)
    rows.name_width = std::max(rows.name_width, Canvas::text_width(name, rows.text) + 10);
  rows.name_width = std::min(rows.name_width, panel.width() * 0.3);
  // Alike in all panels, so that their bars have one scale.
  for (const RatioGroup& group : data.groups) {
    for (const auto& [problem, ratio] : group.ratios) {
      if (std::isnan(ratio.value)) continue;
      rows.ratio_width = std::max(rows.ratio_width, Canvas::text_width(ratio.text(), rows.text) + 20);
      rows.kernel_width =
          std::max(rows.kernel_width, Canvas::text_width(qt(ratio.ours->kernel.name), rows.text));
    }
  }
  return rows;
}

/// Names the rows or the colours, and owns up to what is left out.
void draw_foot(const Canvas& canvas, QRectF foot, const RatioPicture& picture, Index rows) {
  const Theme& theme = canvas.theme();
  const LibraryRatios& data = picture.data;
  QStringList sides;
  for (const ParameterSpec& side : data.sides) sides << qt(side.name);
  QStringList notes;
  if (picture.grid.empty())
    notes << (sides.empty() ? "" : "Rows: " + sides.join("×") + ". ") + "Dashes: the mean.";
  if (picture.grid.empty() && rows < std::ssize(data.problems))
    notes << QString("The lowest %1 of %2 are shown.").arg(rows).arg(data.problems.size());
  if (data.groups.size() < picture.all_groups)
    notes << QString("%1 of %2 charts fit.").arg(data.groups.size()).arg(picture.all_groups);
  draw_colour_key(canvas, take_left(foot, 290),
                  {{theme.diverging(-1), "Slower than the library"}, {theme.diverging(1), "Faster"}});
  canvas.text(foot, notes.join(' '), {.pixels = 12, .colour = theme.muted, .align = align_right});
}

void draw_panels(Canvas& canvas, QRectF area, const RatioPicture& picture) {
  const QRectF foot = take_bottom(area, 20);
  const auto count = std::ssize(picture.data.groups);
  // Rows need height more than width, so three stand side by side.
  const Index columns = count == 4 ? 2 : count;
  const Index lines = count / columns;
  Rows rows = lay_out_rows(picture.data, {area.width(), area.height() / static_cast<double>(lines)});
  // Only the panels on the left name the rows.
  const double name_width = picture.grid.empty() ? rows.name_width : 0;
  take_left(area, name_width);
  if (area.width() < 280 * static_cast<double>(columns)) rows.kernel_width = 0;  // the tips still name them
  for (Index i = 0; i < count; ++i) {
    const RatioGroup& group = picture.data.groups[i];
    rows.name_width = i % columns == 0 ? name_width : 0;
    QRectF place =
        cells_in(area, lines, columns, {{i / columns, 1}, {i % columns, 1}}).adjusted(0, 0, -14, 0);
    canvas.text(take_top(place, 19), group.name, {.align = align_left});
    canvas.text(take_top(place, 19), group.summary(), {.align = align_left, .bold = true});
    place.adjust(-rows.name_width, 0, 0, 0);
    picture.grid.empty() ? draw_bars(canvas, place, picture, group, rows)
                         : draw_map(canvas, place, picture, group);
  }
  draw_foot(canvas, foot, picture, std::ssize(rows.names));
}

}  // namespace

Figure library_chart(const Records& records, const Axes& axes, bool with_transfers) {
  const auto picture = std::make_shared<const RatioPicture>(records, axes, with_transfers);
  if (picture->data.groups.empty())
    return notice_figure("This chart needs the library and a kernel of ours, measured on the same problem.");
  return {
      .title = qt(records.front()->experiment + ": speed over the library's"),
      .caption = method_of(records, with_transfers) +
                 " Our fastest measured kernel stands for each problem. The mean is geometric, and * marks "
                 "a noisy or throttled time.",
      .origin = devices_of(records),
      .draw = [picture](Canvas& canvas, QRectF area) { draw_panels(canvas, area, *picture); }};
}

}  // namespace gx::ui
