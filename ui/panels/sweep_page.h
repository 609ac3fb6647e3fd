#pragma once

#include <QWidget>

#include "ui/charts/timing_charts.h"
#include "ui/session/session.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace gx::ui {

class FigureWidget;
class SweepForm;

/// The Sweep tab: its form, its progress, its chart, and what it left out.
class SweepPage : public QWidget {
  Q_OBJECT

 public:
  explicit SweepPage(Session& session);

  [[nodiscard]] SweepForm& form() const { return *form_; }
  [[nodiscard]] FigureWidget& chart() const { return *chart_; }
  [[nodiscard]] SweepStyle chart_style() const;
  /// The sweep that the chart shows, whatever has been typed since.
  [[nodiscard]] Measure job() const;
  /// The latest record of each point of the sweeps that are like the form's.
  [[nodiscard]] Records points_in(const Timings& timings) const;
  [[nodiscard]] Figure figure_of(const Records& swept) const;

 signals:
  /// The chart should be made again.
  void chart_changed();

 private:
  QLayout* lay_out_style();
  void start();
  void show_progress(const Progress& progress);
  void add_omission(const Omission& omission);
  /// After Stop or an error.
  void show_ended();
  void set_running(bool running);
  /// Names the latest sweep's experiment, if another is on show.
  [[nodiscard]] QString owner() const;

  Session& session_;
  std::optional<Measure> started_;
  const Experiment* swept_ = nullptr;
  SweepForm* form_;
  QPushButton* start_;
  QComboBox* metric_ = nullptr;
  QComboBox* x_scale_ = nullptr;
  QComboBox* y_scale_ = nullptr;
  QCheckBox* with_transfers_;
  QProgressBar* bar_;
  QLabel* progress_;
  FigureWidget* chart_;
  QLabel* omissions_;
  /// For each kernel, its first omission and how many it has had.
  std::map<std::string, std::pair<Omission, int>> omitted_;
  bool running_ = false;
};

}  // namespace gx::ui
