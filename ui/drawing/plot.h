// Axes and series, drawn by QCustomPlot. Its header is slow to compile, so only plot.cpp includes it.
#pragma once

#include <QPointF>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "compute/core/parameters.h"
#include "ui/drawing/marker.h"

namespace gx::ui {

struct PlotAxis {
  QString label;
  Range range;
  /// 0 for a linear axis.
  double log_base = 0;
  bool whole_numbers = false;
  bool grid = true;
  /// The text of a tick, if not its number. With `whole_numbers`, this can name categories.
  std::function<QString(double)> format;
  /// The room for ticks and label, so that plots can line up. Unset, it fits them.
  std::optional<int> margin;

  /// The value that lies `share` of the way along.
  [[nodiscard]] double at(double share) const;
};

struct Series {
  QString name;
  QColor colour;
  std::vector<QPointF> points;
  Qt::PenStyle line = Qt::SolidLine;
  /// Each number has its own shape.
  std::optional<int> marker;
  double marker_size = 8;
  Fill fill = Fill::solid;
};

struct Plot {
  PlotAxis x;
  PlotAxis y;
  std::vector<Series> series;
};

/// Where a plot's data went, for drawing over it.
struct PlotFrame {
  QRectF area;
  PlotAxis x;
  PlotAxis y;

  [[nodiscard]] QPointF pixel(double x_value, double y_value) const;
};

PlotFrame draw_plot(const Canvas& canvas, const QRectF& area, const Plot& plot);

/// A key to series in lines across the top of `area`, which shrinks to what is left. A series
/// with no line and no marker gets a swatch.
void draw_legend(const Canvas& canvas, QRectF& area, const std::vector<Series>& series);

/// The same, on at most a third of the area. A click on an entry hides its series or brings it back.
void draw_switches(Canvas& canvas, QRectF& area, const std::vector<Series>& series);
void draw_marker(const Canvas& canvas, QPointF centre, const Series& series);

/// About `count` round numbers from `low` to `high`.
std::vector<double> round_ticks(double low, double high, int count = 5);

/// A painter that QCustomPlot can use too.
std::shared_ptr<QPainter> begin_painting(QPaintDevice& device);

}  // namespace gx::ui
