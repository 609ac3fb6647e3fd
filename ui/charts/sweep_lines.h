// The numbers behind the charts of a sweep.
#pragma once

#include "ui/charts/timing_charts.h"

namespace gx::ui {

struct SweepPoint {
  double x = 0;
  /// In the style's metric, with the values at the quartiles. NaN where there is none.
  double value = NAN;
  Extent spread;
  SharedRecord record;
};

struct SweepLine {
  QString name;
  /// By rising x.
  std::vector<SweepPoint> points;
};

/// From the last point of one kernel to the first of the next, where kernels take turns.
struct HandOver {
  const SweepLine* from = nullptr;
  const SweepLine* to = nullptr;
  QPointF start;
  QPointF end;
};

struct SweepLines {
  /// A later record replaces an earlier one in the same place. `axes` are the parameters that the chart
  /// shows, the first being x.
  SweepLines(const Records& records, const Axes& axes, const SweepStyle& style);

  /// Adds to the warning where a recorded line lacks a position that is `wanted`, or was measured here.
  void warn_of_gaps(const ParameterSpec& x, std::set<double> wanted);
  [[nodiscard]] std::vector<HandOver> hand_overs() const;
  /// "12.4 µs", "2.9 TB/s" or "3.1×"
  [[nodiscard]] QString text_of(double value) const;

  std::vector<SweepLine> lines;
  /// Says so if a recording has other settings than the rest, or if something is left out. Each sentence
  /// starts with a space.
  QString warning;
  Metric metric;
  /// "Speed-up over the CPU"
  QString label;
  std::string unit;
};

/// Off the top of `area`, if there is one.
void draw_warning(const Canvas& canvas, QRectF& area, const SweepLines& data);

/// A number's value, or a choice's place in its list. NaN if the text is neither.
double position_of(const std::string& text, const ParameterSpec& parameter);
inline double position_of(const Record& record, const ParameterSpec& parameter) {
  return position_of(record.parameter(parameter.name), parameter);
}
QString position_text(const ParameterSpec& parameter, double position);
QString axis_label(const ParameterSpec& parameter);

/// From where on a GPU's fastest kernel stays ahead of the CPU's.
struct Crossover {
  QString gpu;
  /// -infinity if it always is, and +infinity if it is not at the end.
  double alone = 0;
  double with_transfers = 0;
  /// The span of the problems that both ran.
  Range compared;
};

/// One for each GPU that ran some of the same problems as a CPU. They lie between the measured points.
std::vector<Crossover> find_crossovers(const Records& records, const ParameterSpec& x);

}  // namespace gx::ui
