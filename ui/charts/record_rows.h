#pragma once

#include "ui/charts/record_labels.h"

namespace gx::ui {

/// A chart with a row for each record: its name, then a plot, then a remark.
struct RecordRows {
  RecordRows(Records all, const std::function<QString(const Record&)>& remark_of);

  Records records;
  std::vector<QString> names;
  std::vector<QString> remarks;
};

struct RowStyle {
  /// The axis for the records that are not hidden.
  std::function<PlotAxis(const Records&)> axis;
  /// Draws a right result, and returns where its remark may start.
  std::function<double(const Canvas&, const PlotFrame&, const QRectF& row, const Record&)> draw;
};

/// The legend switches devices, and the wheel zooms.
void draw_rows(Canvas& canvas, QRectF area, const RecordRows& rows, const RowStyle& style);

}  // namespace gx::ui
