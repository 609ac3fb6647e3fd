#pragma once

#include <QFrame>
#include <QPushButton>
#include <QTabWidget>

#include "ui/lessons/presentation.h"
#include "ui/widgets/figure_widget.h"
#include "ui/widgets/sheet_widget.h"
#include "ui/widgets/style.h"

class QLabel;
class QMenu;

namespace gx::ui {

class LadderCounts;
class SweepPage;

/// The charts and tables of the logbook. Only the open tab is kept up to date.
class TimingPanel : public QFrame {
  Q_OBJECT

 public:
  enum Tab : std::uint8_t { kernels, sweep, roofline, samples, table, devices };

  TimingPanel(Session& session, Presentation& presentation, QMenu& compare_menu);

  /// Opens the tab that shows such a record best.
  void show_recording(const Record& record);
  /// The command line that gives the chart on show.
  [[nodiscard]] std::string command() const;
  /// The open tab if it has a chart, and otherwise the first.
  [[nodiscard]] Tab chart_tab() const;
  /// With no title, if it has nothing to show.
  [[nodiscard]] Figure figure_of(Tab tab) const;
  /// As `bench --view` knows it.
  [[nodiscard]] std::string view_name(Tab tab) const;
  [[nodiscard]] const FigureWidget& chart(Tab tab) const { return *charts_.at(tab); }

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void add_tabs();
  void open_tab(Tab tab);
  /// The simulator has no times, so its counts take the first tab, and the other charts are closed.
  void follow_device();
  [[nodiscard]] bool is_simulating() const { return session_.choices.device().is_simulated(); }
  void redraw();
  /// The table or the sweep's chart, which draw on all the records and not only those of the run on show.
  void redraw_long_tab(Tab tab);
  [[nodiscard]] QString note() const;
  /// A recorded problem of this experiment, if none is on show.
  [[nodiscard]] SharedRecord recorded_problem() const;

  Session& session_;
  const Logbook& logbook_;
  /// Those in the table, in its own order.
  Records listed_;
  /// What the open tab was made from, if it is a long one. A new preview then leaves it as it is.
  std::optional<Timings> drawn_;
  /// Says how many records that tab has no room for, or that the recording has none for it.
  QString left_out_;
  /// Points may come faster than is worth drawing.
  QTimer pause_;
  bool outdated_ = false;

  QTabWidget* tabs_ = named("timings", new QTabWidget);
  QPushButton* enlarge_ = named("enlarge", make_widget<QPushButton>("link", tr("Enlarge")));
  QPushButton* compare_ = make_widget<QPushButton>("link-menu", tr("Compare"));
  QPushButton* count_all_ = named("count_all", make_widget<QPushButton>("link", tr("Count every kernel")));
  QLabel* note_;
  SweepPage* sweep_;
  LadderCounts* counts_;
  std::array<FigureWidget*, 4> charts_{};
  SheetWidget* table_ = named("timing_table", new SheetWidget);
  SheetWidget* device_table_ = named("device_table", new SheetWidget);
  SheetWidget* footprint_table_ = named("footprint_table", new SheetWidget);
};

}  // namespace gx::ui
