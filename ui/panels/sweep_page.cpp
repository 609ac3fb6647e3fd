#include "ui/panels/sweep_page.h"

#include <QBoxLayout>
#include <QComboBox>

#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/labs/shapes.h"
#include "ui/panels/sweep_form.h"
#include "ui/session/recordings.h"

namespace gx::ui {
namespace {

/// The place of that chart in the menu of metrics.
constexpr int over_library = metric_names.size();

}  // namespace

SweepPage::SweepPage(Session& session) : session_(session), form_(new SweepForm(session.choices)) {
  start_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  start_->setToolTip(tr("Measure these points, with the other parameters as they are on the right"));
  with_transfers_->setToolTip(tr("Adds the upload and the download to every device but the CPU"));
  bar_->setTextVisible(false);
  bar_->setFixedHeight(3);
  bar_->setValue(0);
  progress_->setAlignment(align_right);
  progress_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  omissions_->setTextFormat(Qt::PlainText);
  omissions_->setWordWrap(true);
  omissions_->hide();

  auto* top = new QHBoxLayout;
  top->addWidget(form_, 1);
  top->addWidget(start_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 8, 14, 2);
  layout->setSpacing(5);
  layout->addLayout(top);
  layout->addWidget(bar_);
  layout->addLayout(lay_out_style());
  layout->addWidget(chart_, 1);
  layout->addWidget(omissions_);

  connect(start_, &QPushButton::clicked, this, [this] { running_ ? session_.stop() : start(); });
  connect(form_, &SweepForm::submitted, this, &SweepPage::start);
  connect(form_, &SweepForm::axes_changed, this, [this] {
    started_.reset();
    // Shapes have only this chart, and it goes with them.
    if (form_->lists_shapes() || !metric_->isEnabled())
      metric_->setCurrentIndex(form_->lists_shapes() ? over_library : 0);
    chart_->reset_viewpoint();
    emit chart_changed();
  });
  connect(this, &SweepPage::chart_changed, this, &SweepPage::offer_styles);
  connect(with_transfers_, &QCheckBox::toggled, this, &SweepPage::chart_changed);
  connect(&session.service, &RunService::sweep_progressed, this, &SweepPage::show_progress);
  connect(&session.service, &RunService::sweep_omitted, this, &SweepPage::add_omission);
  connect(&session.service, &RunService::sweep_abandoned, this, &SweepPage::show_ended);
  connect(&session.choices, &Choices::experiment_opened, this, [this] {
    omissions_->hide();
    if (!running_) progress_->clear();
  });
}

QLayout* SweepPage::lay_out_style() {
  auto* row = new QHBoxLayout;
  const auto add = [&](const QString& label, const char* name, const ChoiceNames& choices) {
    auto* menu = named(name, new QComboBox);
    menu->setAccessibleName(label);
    for (const char* choice : choices) menu->addItem(choice);
    connect(menu, &QComboBox::activated, chart_, &FigureWidget::reset_zoom);
    connect(menu, &QComboBox::activated, this, &SweepPage::chart_changed);
    row->addWidget(make_widget<QLabel>("muted", label));
    row->addWidget(menu);
    return menu;
  };
  metric_ = add(tr("Show"), "metric", metric_names);
  metric_->addItem(tr("speed over the library's"));
  x_scale_ = add(tr("x"), "x_scale", scale_names);
  y_scale_ = add(tr("y"), "y_scale", scale_names);
  row->addWidget(with_transfers_);
  row->addWidget(progress_, 1);
  return row;
}

void SweepPage::offer_styles() {
  metric_->setEnabled(!form_->lists_shapes());
  for (QComboBox* scale : {x_scale_, y_scale_}) scale->setEnabled(view_name() != library_view);
}

std::string SweepPage::view_name() const {
  if (metric_->currentIndex() == over_library) return library_view;
  return form_->names().size() > 1 ? "heat-map" : "sweep";
}

Measure SweepPage::job() const { return started_ ? *started_ : session_.measurer.completed(form_->job()); }

void SweepPage::start() {
  if (running_) return;
  swept_ = &session_.choices.experiment();
  omitted_.clear();
  omissions_->hide();
  progress_->clear();
  chart_->reset_zoom();
  set_running(true);
  started_ = session_.measurer.completed(form_->job());
  session_.measurer.sweep(*started_);
}

QString SweepPage::owner() const {
  return swept_ == &session_.choices.experiment() ? QString() : qt(swept_->label + ": ");
}

void SweepPage::set_running(bool running) {
  running_ = running;
  start_->setText(running ? tr("Stop") : tr("Start"));
  if (!running) bar_->setValue(0);
}

void SweepPage::show_progress(const Progress& progress) {
  if (!running_) return;
  bar_->setMaximum(static_cast<int>(std::max<Index>(1, progress.total)));
  bar_->setValue(static_cast<int>(progress.done));
  progress_->setText(owner() + qt(progress.text()));
  set_running(progress.done < progress.total);
}

void SweepPage::show_ended() {
  if (running_)
    progress_->setText(bar_->value() > 0
                           ? owner() +
                                 tr("Stopped after %1 of %2 points").arg(bar_->value()).arg(bar_->maximum())
                           : QString());
  set_running(false);
}

void SweepPage::add_omission(const Omission& omission) {
  ++omitted_.try_emplace(omission.kernel, omission, 0).first->second.second;
  QStringList lines;
  for (const auto& [kernel, entry] : omitted_) {
    const auto& [first, count] = entry;
    const QString where =
        first.point.empty()
            ? QString()
            : qt(" at " + first.point) + (count > 1 ? tr(" and %1 more").arg(count - 1) : QString());
    lines << tr("%1 was dropped%2: %3").arg(qt(kernel), where, qt(first.cause.message));
  }
  omissions_->setToolTip(as_plain_tip(lines.join('\n')));
  omissions_->setText(
      lines.mid(0, 2).join('\n') +
      (lines.size() > 2 ? tr(" (and %1 more; hover to read them)").arg(lines.size() - 2) : QString()));
  omissions_->setVisible(swept_ == &session_.choices.experiment());
}

SweepStyle SweepPage::chart_style() const {
  if (view_name() == library_view) return {.with_transfers = with_transfers_->isChecked()};
  return {static_cast<Metric>(metric_->currentIndex()), static_cast<Scale>(x_scale_->currentIndex()),
          static_cast<Scale>(y_scale_->currentIndex()), with_transfers_->isChecked()};
}

Records SweepPage::points_in(const Timings& timings) const {
  // A list of shapes is no sweep of one of their sides.
  const Shapes* apart = form_->lists_shapes() ? nullptr : ordinary_shapes(session_.choices.experiment().name);
  const auto is_swept = [apart, &choices = session_.choices, names = form_->names()](const Record& record) {
    return is_swept_over(record, choices.experiment().name, names) && !choices.drafts().is_outdated(record) &&
           (apart == nullptr || !apart->are_among(record.swept));
  };
  Records points;
  for (const auto& [path, set] : timings)
    std::ranges::copy(set.latest_where(is_swept), std::back_inserter(points));
  return points;
}

QString SweepPage::lack_in(const Records& swept) const {
  const auto is_recorded = [](const SharedRecord& record) { return !record->recording.empty(); };
  if (session_.logbook.open_paths().empty() || std::ranges::any_of(swept, is_recorded)) return {};
  return tr("The recording has no sweep of %1 over %2.")
      .arg(qt(session_.choices.experiment().name), qt(listed(form_->names(), "and")))
      .toHtmlEscaped();
}

QString SweepPage::note() const {
  if (view_name() == library_view)
    return tr(
        "Our fastest measured kernel on each problem. The mean is geometric, and * marks a noisy or "
        "throttled time.");
  return tr(
      "Medians and quartiles. A ring or * marks a noisy or throttled point, and a click on the legend "
      "hides a series.");
}

Figure SweepPage::figure_of(const Records& swept) const {
  if (swept.empty())
    return notice_figure(
        tr("Press Start. Points appear here as they finish, beside those of earlier sweeps and recordings."));
  Axes axes;
  for (const std::string& name : form_->names())
    axes.push_back(&find_parameter(session_.choices.swept_experiment(), name));
  return timing_chart(view_name(), swept, axes, chart_style());
}

}  // namespace gx::ui
