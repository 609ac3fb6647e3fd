#include "ui/shell/timing_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTabWidget>
#include <QTableWidget>

#include <ranges>
#include <tuple>

#include "compute/core/text.h"
#include "ui/charts/record_labels.h"
#include "ui/charts/timing_charts.h"
#include "ui/shell/style.h"

namespace gx::ui {
namespace {

auto place_of(const Record& record) {
  return std::tie(record.problem_key, record.device.id, record.kernel.name);
}

QStringList table_cells(const Record& record) {
  return {qt(record.title),
          qt(record.device.id),
          qt(record.kernel.name),
          record.verdict.passed ? qt(record.time_text()) : QString("✗ wrong result"),
          qt(record.headline_rate()),
          qt(format_time(record.timing.upload_ms)),
          qt(format_time(record.timing.download_ms))};
}

}  // namespace

TimingPanel::TimingPanel()
    : chart_(new FigureWidget(Framing::bare)),
      note_(make_widget<QLabel>("muted")),
      table_(new QTableWidget(0, 7)) {
  set_role(*this, "card");
  setMinimumHeight(150);
  chart_->setObjectName("chart");
  note_->setContentsMargins(0, 0, 14, 4);
  table_->setHorizontalHeaderLabels(
      {tr("Problem"), tr("Device"), tr("Kernel"), tr("Median"), tr("Rate"), tr("Upload"), tr("Download")});
  table_->horizontalHeader()->setDefaultAlignment(align_left);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(24);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setAlternatingRowColors(true);
  table_->setShowGrid(false);
  table_->setWordWrap(false);

  auto* tabs = new QTabWidget;
  tabs->addTab(chart_, tr("Kernels"));
  tabs->addTab(table_, tr("Table"));
  tabs->setCornerWidget(note_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(1, 1, 1, 3);
  layout->addWidget(tabs);
  redraw();
}

void TimingPanel::set_preview(std::optional<Record> preview) {
  preview_ = std::move(preview);
  redraw();
}

void TimingPanel::add_measurement(const Record& record) {
  measurements_.push_back(record);
  table_->insertRow(0);
  const QStringList cells = table_cells(record);
  for (int column = 0; column < cells.size(); ++column) {
    auto* item = new QTableWidgetItem(cells[column]);
    item->setToolTip(timing_details(record));
    table_->setItem(0, column, item);
  }
  redraw();
}

void TimingPanel::clear_measurements() {
  measurements_.clear();
  table_->setRowCount(0);
  redraw();
}

std::optional<Record> TimingPanel::current() const {
  if (!preview_ || !preview_->verdict.passed) return preview_;
  for (const Record& record : measurements_ | std::views::reverse) {
    if (place_of(record) == place_of(*preview_)) return record;
  }
  return preview_;
}

void TimingPanel::redraw() {
  std::vector<Record> bars;
  const auto put = [&](const Record& record) {
    const auto earlier = std::ranges::find(bars, place_of(record), place_of);
    (earlier == bars.end() ? bars.emplace_back() : *earlier) = record;
  };
  for (const Record& record : measurements_) {
    if (preview_ && record.problem_key == preview_->problem_key) put(record);
  }
  QString note = tr("Solid bars: median and quartiles, cold cache, no transfers");
  if (preview_ && preview_->cost.bytes < 0x1p18 && preview_->cost.flops < 0x1p24)
    note = tr("At this size the times are mostly overhead and cold caches");
  note_->setText(bars.empty() ? tr("Press Measure to time every kernel properly") : note);
  if (const auto shown = current()) put(*shown);
  chart_->set_figure(kernel_chart(std::move(bars)));
}

}  // namespace gx::ui
