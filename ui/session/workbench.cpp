#include "ui/session/workbench.h"

#include "ui/menus/compare_menu.h"
#include "ui/panels/parameter_panel.h"
#include "ui/panels/run_bar.h"
#include "ui/panels/sweep_form.h"
#include "ui/panels/sweep_page.h"
#include "ui/panels/timing_panel.h"
#include "ui/session/command_line.h"

namespace gx::ui {

Workbench::Workbench(RunService& service, Background& background, Logbook& logbook,
                     const ParameterPanel& parameters, const RunBar& run_bar, QWidget* window)
    : QObject(window),
      service_(service),
      logbook_(logbook),
      parameters_(parameters),
      run_bar_(run_bar),
      menu_(new CompareMenu(logbook, background, window)),
      panel_(new TimingPanel(logbook, *menu_)) {
  SweepPage* sweep = &panel_->sweep_page();
  connect(&service, &RunService::devices_found, panel_, &TimingPanel::set_inventory);
  connect(&service, &RunService::measured, &logbook, &Logbook::add);
  connect(&service, &RunService::ceilings_found, panel_, &TimingPanel::set_ceilings);
  connect(&service, &RunService::sweep_progressed, sweep, &SweepPage::show_progress);
  connect(&service, &RunService::sweep_omitted, sweep, &SweepPage::add_omission);
  connect(&service, &RunService::sweep_abandoned, sweep, &SweepPage::show_ended);
  connect(panel_, &TimingPanel::ceilings_wanted, &service, &RunService::find_ceilings);
  connect(sweep, &SweepPage::start_requested, this,
          [this] { service_.measure(last_sweep_.emplace(sweep_job())); });
  connect(&sweep->form(), &SweepForm::axes_changed, this, [this] { last_sweep_.reset(); });

  settling_.setSingleShot(true);
  settling_.setInterval(300);
  connect(&settling_, &QTimer::timeout, this, &Workbench::measure_for_baseline);
  connect(&logbook, &Logbook::changed, this, [this] {
    if (logbook_.wants_measurement()) return settling_.start();
    sent_.reset();
  });
}

void Workbench::set_experiment(const Experiment& experiment) {
  experiment_ = &experiment;
  panel_->set_experiment(experiment);
  logbook_.set_preview({});
}

Measure Workbench::job_on(const std::vector<DeviceId>& devices) const {
  return {.experiment = experiment_->name,
          .settings = parameters_.settings(),
          .devices = devices,
          .cache = logbook_.cache()};
}

Measure Workbench::sweep_job() const {
  const SweepForm& form = panel_->sweep_page().form();
  Measure job = form.job();
  job.settings = parameters_.settings_without(form.names());
  job.cache = logbook_.cache();
  return job;
}

void Workbench::measure(const std::vector<DeviceId>& devices, bool patient) {
  Measure job = job_on(devices);
  job.patient = patient;
  service_.measure(std::move(job));
}

void Workbench::measure_for_baseline() {
  if (!logbook_.wants_measurement() || std::exchange(sent_, logbook_.current()) == logbook_.current()) return;
  Measure job = job_on({sent_->device.id});
  job.kernels = {sent_->kernel.name};
  service_.measure(std::move(job));
}

std::string Workbench::chart_command() const {
  const TimingPanel::Tab tab = panel_->chart_tab();
  if (tab == TimingPanel::sweep)
    return bench_command_for(last_sweep_.value_or(sweep_job()), panel_->view_name(tab),
                             panel_->sweep_page().chart_style(), logbook_.open_paths());
  Measure job = job_on({});
  job.kernels.clear();
  const auto add = []<class Name>(std::vector<Name>& names, const std::type_identity_t<Name>& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const SharedRecord& record : logbook_.ladder()) {
    if (!record->recording.empty()) continue;
    add(job.devices, record->device.id);
    add(job.kernels, record->kernel.name);
  }
  if (const SharedRecord chosen = logbook_.current(); chosen && tab == TimingPanel::roofline) {
    // That chart's sentence is on the kernel that comes last.
    std::ranges::stable_partition(job.devices, [&](const DeviceId& id) { return id != chosen->device.id; });
    std::ranges::stable_partition(job.kernels,
                                  [&](const KernelChoice& name) { return name != chosen->kernel.name; });
  }
  if (job.devices.empty()) job.devices = {run_bar_.device()};
  return bench_command_for(job, panel_->view_name(tab), {}, logbook_.open_paths());
}

}  // namespace gx::ui
