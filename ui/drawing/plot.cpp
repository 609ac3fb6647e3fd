#include "ui/drawing/plot.h"

#include <qcustomplot.h>

namespace gx::ui {
namespace {

template <class Base>
class Ticker : public Base {
 public:
  explicit Ticker(const PlotAxis& axis) : format_(axis.format), whole_numbers_(axis.whole_numbers) {}

 protected:
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    return format_ ? format_(tick) : short_number(tick, 5);
  }
  double getTickStep(const QCPRange& range) override {
    const double step = Base::getTickStep(range);
    if (!whole_numbers_) return step;
    return std::max(1.0, std::floor(step));
  }

 private:
  std::function<QString(double)> format_;
  bool whole_numbers_;
};

/// Among few decades, 2 and 5 get a tick too.
class DecadeTicker : public Ticker<QCPAxisTickerLog> {
 public:
  using Ticker::Ticker;

 protected:
  QVector<double> createTickVector(double step, const QCPRange& range) override {
    if (mLogBase != 10 || 3 * std::log10(range.upper / range.lower) > mTickCount + 2)
      return QCPAxisTickerLog::createTickVector(step, range);
    QVector<double> ticks;
    for (auto power = static_cast<int>(std::floor(std::log10(range.lower)));
         std::pow(10, power) <= range.upper; ++power) {
      for (const int digit : {1, 2, 5}) ticks << digit * std::pow(10, power);
    }
    return ticks;
  }
};

void set_up_axis(QCPAxis& axis, const PlotAxis& spec, const Theme& theme, int ticks) {
  if (spec.log_base > 0) axis.setScaleType(QCPAxis::stLogarithmic);
  // A logarithmic axis with a short range may hold no power of its base.
  if (spec.log_base > 0 && spec.range.max > 5 * spec.range.min) {
    auto ticker = QSharedPointer<DecadeTicker>::create(spec);
    ticker->setLogBase(spec.log_base);
    axis.setTicker(ticker);
  } else {
    axis.setTicker(QSharedPointer<Ticker<QCPAxisTicker>>::create(spec));
  }
  axis.ticker()->setTickCount(std::clamp(ticks, 3, 10));
  axis.setRange(spec.range.min, spec.range.max);
  axis.setNumberFormat(QStringLiteral("g"));
  axis.setLabel(spec.label);
  axis.setLabelFont(text_font(12));
  axis.setLabelColor(theme.text);
  axis.setLabelPadding(3);
  axis.setTickLabelFont(text_font(12));
  axis.setTickLabelColor(theme.muted);
  axis.setPadding(0);
  axis.setBasePen(QPen(theme.line, theme.stroke));
  axis.setTickPen(Qt::NoPen);
  axis.setSubTicks(false);
  axis.grid()->setVisible(spec.grid);
  axis.grid()->setPen(QPen(theme.tint(theme.line, 0.55), 1));
  axis.grid()->setZeroLinePen(QPen(theme.line, 1));
}

QCPPainter& plot_painter(const Canvas& canvas) {
  return static_cast<QCPPainter&>(
      canvas.painter());  // NOLINT(*-static-cast-downcast): begin_painting made it
}

double share_along(const PlotAxis& axis, double value) {
  const auto [low, high] = axis.range;
  return axis.log_base > 0 ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

constexpr double legend_line = 20;

/// Returns where each entry went. Those that would pass `most_lines` are only counted.
std::vector<QRectF> draw_keys(const Canvas& canvas, QRectF& area, const std::vector<Series>& series,
                              int most_lines) {
  std::vector<QRectF> places;
  QRectF line = take_top(area, legend_line);
  for (const Series& each : series) {
    const bool hidden = canvas.viewpoint().hidden.contains(each.name);
    const TextStyle style{.pixels = 12, .align = align_left};
    // Dashes need room on both sides of a marker.
    const double key_width = each.line == Qt::NoPen ? 18 : each.marker ? 48 : 30;
    const double width = std::min(Canvas::text_width(each.name, style) + 20, area.width() - key_width);
    const double needed = key_width + width - 20 + (most_lines == 1 && &each != &series.back() ? 90 : 0);
    if (needed > line.width() && !places.empty()) {
      if (--most_lines == 0) {
        canvas.text(line, QString("and %1 more").arg(series.size() - places.size()), style);
        break;
      }
      line = take_top(area, legend_line);
    }
    canvas.painter().setOpacity(hidden ? 0.4 : 1);
    const QRectF key = take_left(line, key_width).adjusted(0, 0, -6, 0);
    const double y = key.center().y();
    canvas.line({key.left(), y}, {key.right(), y}, each.colour, 2, each.line);
    if (each.marker) {
      draw_shape(canvas, key.center(), *each.marker, 9, each.colour, each.fill);
    } else if (each.line == Qt::NoPen) {
      canvas.box(centred(key, {12, 12}), each.colour, 2);
    }
    const QRectF label = take_left(line, width);
    canvas.text(label, each.name, style);
    if (hidden) canvas.line({label.left(), y}, {label.right() - 20, y}, canvas.theme().text);
    canvas.painter().setOpacity(1);
    places.push_back(key | label);
  }
  return places;
}

}  // namespace

double PlotAxis::at(double share) const {
  return log_base > 0 ? range.min * std::pow(range.max / range.min, share)
                      : std::lerp(range.min, range.max, share);
}

QPointF PlotFrame::pixel(double x_value, double y_value) const {
  return {area.left() + share_along(x, x_value) * area.width(),
          area.bottom() - share_along(y, y_value) * area.height()};
}

PlotFrame draw_plot(const Canvas& canvas, const QRectF& area, const Plot& plot) {
  const QRect pixels = area.toRect();
  QCustomPlot chart;
  chart.setBackground(QBrush());
  chart.setPlottingHint(QCP::phFastPolylines);
  set_up_axis(*chart.xAxis, plot.x, canvas.theme(), pixels.width() / 130);
  set_up_axis(*chart.yAxis, plot.y, canvas.theme(), pixels.height() / 55);

  QCPAxisRect& frame = *chart.axisRect();
  frame.setMinimumSize(1, 1);
  frame.setMinimumMargins({0, 9, 0, 0});
  frame.setAutoMargins((plot.y.margin ? QCP::msNone : QCP::msLeft) |
                       (plot.x.margin ? QCP::msNone : QCP::msBottom));
  frame.setMargins({plot.y.margin.value_or(0), 9, 24, plot.x.margin.value_or(0)});

  for (const Series& series : plot.series) {
    QCPGraph* graph = chart.addGraph();
    for (const QPointF& point : series.points) graph->addData(point.x(), point.y());
    graph->setPen(QPen(series.colour, 2 * canvas.theme().stroke, series.line));
    graph->setLineStyle(series.line == Qt::NoPen ? QCPGraph::lsNone : QCPGraph::lsLine);
    graph->setAdaptiveSampling(false);
  }

  QCPPainter& painter = plot_painter(canvas);
  painter.save();
  painter.translate(pixels.topLeft());
  chart.toPainter(&painter, pixels.width(), pixels.height());
  painter.restore();
  PlotFrame drawn{frame.rect().translated(pixels.topLeft()), plot.x, plot.y};
  for (const Series& series : plot.series) {
    for (const QPointF& point : series.points) {
      const QPointF centre = drawn.pixel(point.x(), point.y());
      if (std::isfinite(centre.x() + centre.y()) && drawn.area.adjusted(-1, -1, 1, 1).contains(centre))
        draw_marker(canvas, centre, series);
    }
  }
  return drawn;
}

void draw_legend(const Canvas& canvas, QRectF& area, const std::vector<Series>& series) {
  draw_keys(canvas, area, series, std::numeric_limits<int>::max());
}

void draw_switches(Canvas& canvas, QRectF& area, const std::vector<Series>& series) {
  std::vector<Series> listed = series;
  if (!canvas.viewpoint().on_screen)
    std::erase_if(listed, [&](const Series& each) { return canvas.viewpoint().hidden.contains(each.name); });
  const auto places =
      draw_keys(canvas, area, listed, std::max(1, static_cast<int>(area.height() / 3 / legend_line)));
  for (std::size_t i = 0; i < places.size(); ++i) canvas.on_click(places[i], Toggle{listed[i].name});
}

void draw_marker(const Canvas& canvas, QPointF centre, const Series& series) {
  if (series.marker)
    draw_shape(canvas, centre, *series.marker, series.marker_size, series.colour, series.fill);
}

std::vector<double> round_ticks(double low, double high, int count) {
  if (!QCPRange::validRange(low, high) || high - low < 1e-12 * std::abs(high)) return {low};
  QVector<double> ticks;
  QCPAxisTicker ticker;
  ticker.setTickCount(count);
  ticker.generate({low, high}, QLocale::c(), 'g', 6, ticks, nullptr, nullptr);
  return {ticks.begin(), ticks.end()};
}

std::shared_ptr<QPainter> begin_painting(QPaintDevice& device) {
  auto painter = std::make_shared<QCPPainter>(&device);
  // Otherwise labels are cached as bitmaps, and lines stay one device pixel wide at any scale.
  painter->setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
  return painter;
}

}  // namespace gx::ui
