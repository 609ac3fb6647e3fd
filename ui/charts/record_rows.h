#pragma once

#include "ui/charts/record_labels.h"

namespace gx::ui {

/// A chart with a row for each record: its name, then a plot, then a remark.
struct RecordRows {
  /// `baseline`, if it is among them, is named as such and not by its settings.
  RecordRows(Records all, const SharedRecord& baseline,
             const std::function<QString(const Record&)>& remark_of);

  Records records;
  std::vector<QString> names;
  std::vector<QString> remarks;
  /// The problem that they share, or what they differ in.
  QString title;
};

struct RowStyle {
  /// The axis for the records that are not hidden.
  std::function<PlotAxis(const Records&)> axis;
  /// The value on it at which a record's drawing ends. Unset, that is the end of the axis.
  std::function<double(const Record&)> reach;
  /// Draws a right result, and returns where its remark may start.
  std::function<double(const Canvas&, const PlotFrame&, const QRectF& row, const Record&, const Series& look)>
      draw;
};

/// The legend switches devices, and the wheel zooms.
void draw_rows(Canvas& canvas, QRectF area, const RecordRows& rows, const RowStyle& style);

}  // namespace gx::ui
