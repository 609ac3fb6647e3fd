#pragma once

#include <QFrame>

#include <optional>

#include "ui/shell/figure_widget.h"

class QLabel;
class QTableWidget;

namespace gx::ui {

/// Keeps the measurements. It charts those of the problem on show, and lists them all.
class TimingPanel : public QFrame {
  Q_OBJECT

 public:
  TimingPanel();

  /// The run on show. It gets a faint bar until it has been measured.
  void set_preview(std::optional<Record> preview);
  void add_measurement(const Record& record);
  void clear_measurements();

  [[nodiscard]] const std::vector<Record>& measurements() const { return measurements_; }
  /// The run on show: its latest measurement, or else its preview.
  [[nodiscard]] std::optional<Record> current() const;
  [[nodiscard]] const FigureWidget& chart() const { return *chart_; }

 private:
  void redraw();

  std::optional<Record> preview_;
  std::vector<Record> measurements_;
  FigureWidget* chart_;
  QLabel* note_;
  QTableWidget* table_;
};

}  // namespace gx::ui
