#include "ui/panels/timing_panel.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QTabBar>

#include "compute/core/text.h"
#include "compute/core/timed_devices.h"
#include "ui/charts/counts_view.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/timing_sheets.h"
#include "ui/panels/sweep_form.h"
#include "ui/panels/sweep_page.h"
#include "ui/session/command_line.h"
#include "ui/session/ladder_counts.h"

namespace gx::ui {
namespace {

/// More would stall the window at each paint.
constexpr std::size_t most_points = 20'000;

QWidget* stacked(std::initializer_list<std::pair<QWidget*, int>> parts) {
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  for (const auto& [part, stretch] : parts) layout->addWidget(part, stretch);
  return page;
}

QLabel* remark(const QString& text) {
  auto* label = make_widget<QLabel>("muted", text);
  label->setContentsMargins(16, 4, 16, 2);
  label->setWordWrap(true);
  return label;
}

}  // namespace

TimingPanel::TimingPanel(Session& session, Presentation& presentation, QMenu& compare_menu)
    : session_(session),
      logbook_(session.logbook),
      note_(remark({})),
      sweep_(new SweepPage(session)),
      counts_(new LadderCounts(session, this)) {
  set_role(*this, "card");
  setMinimumHeight(150);
  add_tabs();
  enlarge_->setCheckable(true);
  note_->setObjectName("timing_note");
  note_->setTextFormat(Qt::RichText);
  note_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
  compare_->setMenu(&compare_menu);
  count_all_->setToolTip(tr("Simulate the other kernels on this problem too"));

  auto* corner = new QWidget;
  auto* buttons = new QHBoxLayout(corner);
  buttons->setContentsMargins(0, 0, 14, 4);
  buttons->setSpacing(12);
  buttons->addWidget(count_all_);
  buttons->addWidget(compare_);
  buttons->addWidget(enlarge_);
  tabs_->setCornerWidget(corner);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(1, 1, 1, 3);
  layout->setSpacing(0);
  layout->addWidget(tabs_, 1);
  layout->addWidget(note_);

  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, [this] {
    if (outdated_) redraw();
  });
  connect(&session.choices, &Choices::inventory_changed, this, &TimingPanel::redraw);
  connect(&session.choices, &Choices::device_picked, this, &TimingPanel::follow_device);
  connect(count_all_, &QPushButton::clicked, counts_, &LadderCounts::count_every_kernel);
  connect(counts_, &LadderCounts::changed, this, &TimingPanel::redraw);
  connect(&session.measurer, &Measurer::ceilings_changed, this, &TimingPanel::redraw);
  connect(&session.choices, &Choices::experiment_opened, this, [this] {
    for (FigureWidget* chart : charts_) chart->reset_viewpoint();
  });
  connect(&presentation, &Presentation::changed, this,
          [this, &presentation] { enlarge_->setChecked(presentation.timings_enlarged()); });
  connect(&logbook_, &Logbook::changed, this, [this] {
    outdated_ = true;
    if (!pause_.isActive()) redraw();
  });
  connect(sweep_, &SweepPage::chart_changed, this, [this] {
    drawn_.reset();
    redraw();
  });
  connect(tabs_, &QTabWidget::currentChanged, this, [this](int tab) {
    drawn_.reset();
    enlarge_->setChecked(tab != kernels);
    if (tab == devices) session_.service.find_ceilings();
    redraw();
  });
  connect(enlarge_, &QPushButton::toggled, this, [this, &presentation](bool on) {
    enlarge_->setText(on ? tr("Show the picture") : tr("Enlarge"));
    if (!on && tabs_->currentIndex() == sweep) open_tab(kernels);  // its form would fill the panel
    presentation.enlarge_timings(on);
  });
  connect(note_, &QLabel::linkActivated, this, [this](const QString& link) {
    if (link == "ceilings") return session_.service.find_ceilings();
    if (const SharedRecord record = recorded_problem()) session_.take_settings_of(*record);
    enlarge_->setChecked(true);  // a recording's rows need the room
  });
  connect(table_, &QTableView::activated, this, [this](const QModelIndex& cell) {
    session_.take_settings_of(*listed_.at(table_->source_row(cell)));
  });
  redraw();
}

void TimingPanel::add_tabs() {
  for (const Tab tab : {kernels, roofline, samples}) charts_.at(tab) = new FigureWidget(Framing::bare);
  charts_[sweep] = &sweep_->chart();
  charts_[kernels]->setObjectName("chart");
  charts_[roofline]->setObjectName("roofline");
  device_table_->setSortingEnabled(false);
  device_table_->horizontalHeader()->setMaximumSectionSize(250);
  for (SheetWidget* each : {table_, device_table_, footprint_table_}) each->verticalHeader()->hide();
  tabs_->tabBar()->setAccessibleName(tr("Timing charts"));
  table_->setAccessibleName(tr("Timings"));
  device_table_->setAccessibleName(tr("Devices"));
  footprint_table_->setAccessibleName(tr("What the kernels take"));
  tabs_->addTab(charts_[kernels], tr("Kernels"));
  tabs_->addTab(sweep_, tr("Sweep"));
  tabs_->addTab(charts_[roofline], tr("Roofline"));
  tabs_->addTab(charts_[samples], tr("Samples"));
  tabs_->addTab(table_, tr("Table"));
  tabs_->addTab(
      stacked({{device_table_, 2},
               {remark(tr("What our measured kernels take of a compute unit, where the API tells")), 0},
               {footprint_table_, 1}}),
      tr("Devices"));
}

void TimingPanel::follow_device() {
  if (is_simulating() && tabs_->currentIndex() != kernels) open_tab(kernels);
  for (const Tab tab : {sweep, roofline, samples}) {
    tabs_->setTabEnabled(tab, !is_simulating());
    tabs_->setTabToolTip(tab, is_simulating() ? no_times_reason() : QString());
  }
  redraw();
}

void TimingPanel::show_recording(const Record& record) {
  if (!record.swept.empty()) sweep_->form().choose(record.swept);
  open_tab(record.swept.empty() || is_simulating() ? table : sweep);
}

std::string TimingPanel::command() const {
  if (is_simulating()) return run_command_for(session_.choices.run(), counts_view().name);
  const Tab tab = chart_tab();
  if (tab == sweep)
    return bench_command_for(sweep_->job(), view_name(tab), sweep_->chart_style(), logbook_.open_paths());
  return bench_command_for(measurement_on_show(session_, tab == roofline), view_name(tab), {},
                           logbook_.open_paths());
}

void TimingPanel::open_tab(Tab tab) {
  tabs_->setCurrentIndex(tab);
  enlarge_->setChecked(tab != kernels);
}

TimingPanel::Tab TimingPanel::chart_tab() const {
  return tabs_->currentIndex() < table ? static_cast<Tab>(tabs_->currentIndex()) : kernels;
}

std::string TimingPanel::view_name(Tab tab) const {
  return std::array<std::string, 4>{"kernels", sweep_->view_name(), "roofline", "samples"}.at(tab);
}

Figure TimingPanel::figure_of(Tab tab) const {
  if (is_simulating()) return tab == kernels ? ladder_counts_figure(counts_->results()) : Figure();
  if (tab == sweep) return sweep_->figure_of(sweep_->points_in(logbook_.timings()));
  Records records = logbook_.ladder();
  if (tab == roofline) return roofline_chart(std::move(records), logbook_.current());
  const SharedRecord baseline = logbook_.baseline();
  if (baseline && std::ranges::count(records, baseline) == 0) records.insert(records.begin(), baseline);
  return tab == samples ? samples_chart(std::move(records), baseline)
                        : kernel_chart(std::move(records), baseline);
}

SharedRecord TimingPanel::recorded_problem() const {
  const auto is_recorded = [this](const SharedRecord& record) {
    return !record->recording.empty() && record->experiment == session_.choices.experiment().name &&
           (tabs_->currentIndex() != sweep || !record->swept.empty());
  };
  if (logbook_.open_paths().empty() || std::ranges::any_of(logbook_.ladder(), is_recorded)) return {};
  for (const auto& [path, set] : logbook_.recordings()) {
    const auto found = std::ranges::find_if(set.records(), is_recorded);
    if (found != set.records().end()) return *found;
  }
  return {};
}

QString TimingPanel::note() const {
  const int tab = tabs_->currentIndex();
  if ((tab == table || tab == sweep) && !left_out_.isEmpty()) return left_out_;
  if (tab == table)
    return tr(
        "Click a heading to sort, copy cells into a spreadsheet, or double-click a row to return to its "
        "settings.");
  const SharedRecord current = logbook_.current();
  if (tab == devices &&
      session_.measurer.ceilings().size() < timed_devices(session_.choices.inventory().devices).size())
    return tr("<a href='ceilings'>Measure the ceilings</a>");
  if (tab == devices || !current) return {};
  const SharedRecord baseline = logbook_.baseline();
  if (tab != sweep && logbook_.wants_measurement())
    return tr("The comparison with the baseline follows once this result has been measured.");
  if (tab != sweep && baseline && current->timing.measured) {
    if (current == baseline)
      return tr("This is the baseline. Change a setting, the kernel or the device to compare.");
    return tr("<b>%1</b> against the baseline: %2 here, and %3 for %4.")
        .arg(qt(compare_times(current->timing.kernel, baseline->timing.kernel)), qt(current->time_text()),
             qt(baseline->time_text()),
             (series_name(*baseline, {}) + qt(baseline->problem_key() == current->problem_key()
                                                  ? ""
                                                  : " with other settings (" + baseline->title + ")"))
                 .toHtmlEscaped());
  }
  const SharedRecord recorded = recorded_problem();
  if (tab == sweep && recorded)
    return tr("To sweep the same problems as the recording, <a href='#'>take its settings</a>.");
  if (recorded)
    return tr("The recording has other settings. <a href='#'>Switch to its problem: %1</a>")
        .arg(qt(recorded->title).toHtmlEscaped());
  if (tab == sweep) return sweep_->note();
  if (tab != kernels) return {};
  if (!current->timing.measured && logbook_.ladder().size() == 1)
    return tr("One run is only a hint. Press Measure to time every kernel properly.");
  const bool tiny = current->cost.bytes < 0x1p18 && current->cost.flops < 0x1p24;
  return tiny ? tr("At this size the times are mostly overhead.") : QString();
}

// A link keeps the colour that it had when its text was set.
void TimingPanel::changeEvent(QEvent* event) {
  QFrame::changeEvent(event);
  if (event->type() != QEvent::StyleChange) return;
  const QString text = note_->text();
  note_->clear();
  note_->setText(text);
}

void TimingPanel::redraw_long_tab(Tab tab) {
  const Timings& timings = drawn_.emplace(logbook_.timings());
  const std::size_t most = tab == table ? SheetWidget::most_rows : most_points;
  Records records = tab == sweep ? sweep_->points_in(timings) : Records();
  std::size_t count = records.size();
  for (const auto& [path, set] : tab == table ? timings : Timings()) {
    for (const SharedRecord& record : set.records()) {
      if (record->experiment == session_.choices.experiment().name && ++count <= most)
        records.push_back(record);
    }
  }
  records.resize(std::min(count, most));
  left_out_ = count <= most ? QString()
                            : tr("The first %1 of %2 timings are here. An export has them all.")
                                  .arg(qt(format_count(static_cast<double>(most))),
                                       qt(format_count(static_cast<double>(count))));
  if (tab == sweep) {
    if (left_out_.isEmpty()) left_out_ = sweep_->lack_in(records);
    return charts_[sweep]->set_figure(sweep_->figure_of(records));
  }
  listed_ = records;
  table_->set_sheet(timing_sheet(std::move(records)));
}

void TimingPanel::redraw() {
  const Stopwatch stopwatch;
  outdated_ = false;
  const int tab = tabs_->currentIndex();
  if (tab == table || tab == sweep) {
    if (drawn_ != logbook_.timings()) redraw_long_tab(static_cast<Tab>(tab));
  } else if (tab == devices) {
    device_table_->set_sheet(
        device_sheet(timed_devices(session_.choices.inventory().devices), session_.measurer.ceilings()));
    footprint_table_->set_sheet(footprint_sheet(logbook_.ladder()));
  } else {
    charts_.at(tab)->set_figure(figure_of(chart_tab()));
  }
  compare_->setVisible(!is_simulating());
  count_all_->setVisible(counts_->lacks_some());
  note_->setText(note());
  note_->setVisible(!note_->text().isEmpty());
  if (stopwatch.elapsed_ms() > 5) pause_.start(static_cast<int>(10 * stopwatch.elapsed_ms()));
}

}  // namespace gx::ui
