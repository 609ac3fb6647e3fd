#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QWidget>

#include "ui/charts/timing_charts.h"
#include "ui/session/session.h"
#include "ui/widgets/figure_widget.h"
#include "ui/widgets/style.h"

class QComboBox;

namespace gx::ui {

class SweepForm;

/// The Sweep tab: its form, its progress, its chart, and what it left out.
class SweepPage : public QWidget {
  Q_OBJECT

 public:
  explicit SweepPage(Session& session);

  [[nodiscard]] SweepForm& form() const { return *form_; }
  [[nodiscard]] FigureWidget& chart() const { return *chart_; }
  [[nodiscard]] SweepStyle chart_style() const;
  /// As the command line names the chart.
  [[nodiscard]] std::string view_name() const;
  /// The sweep that the chart shows, whatever has been typed since.
  [[nodiscard]] Measure job() const;
  /// The latest record of each point of the sweeps that are like the form's.
  [[nodiscard]] Records points_in(const Timings& timings) const;
  [[nodiscard]] Figure figure_of(const Records& swept) const;
  /// How to read the chart.
  [[nodiscard]] QString note() const;
  /// Says so if a recording is open, and has none of these points.
  [[nodiscard]] QString lack_in(const Records& swept) const;

 signals:
  /// The chart should be made again.
  void chart_changed();

 private:
  QLayout* lay_out_style();
  /// Disables the choices that the chart has no use for.
  void offer_styles();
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
  QPushButton* start_ = named("start_sweep", make_widget<QPushButton>("primary", tr("Start")));
  QComboBox* metric_ = nullptr;
  QComboBox* x_scale_ = nullptr;
  QComboBox* y_scale_ = nullptr;
  QCheckBox* with_transfers_ = named("with_transfers", new QCheckBox(tr("With transfers")));
  QProgressBar* bar_ = new QProgressBar;
  QLabel* progress_ = named("progress", make_widget<QLabel>("muted"));
  FigureWidget* chart_ = named("sweep_chart", new FigureWidget(Framing::bare));
  QLabel* omissions_ = named("omissions", make_widget<QLabel>("muted"));
  /// For each kernel, its first omission and how many it has had.
  std::map<std::string, std::pair<Omission, int>> omitted_;
  bool running_ = false;
};

}  // namespace gx::ui
