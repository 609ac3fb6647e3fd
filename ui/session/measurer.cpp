#include "ui/session/measurer.h"

#include "compute/core/text.h"
#include "compute/core/timed_devices.h"
#include "ui/charts/counts_view.h"

namespace gx::ui {

Measurer::Measurer(RunService& service, const Choices& choices, Preview& preview, Logbook& logbook,
                   Messages& messages)
    : service_(service), choices_(choices), preview_(preview), logbook_(logbook), messages_(messages) {
  connect(&service, &RunService::measured, &logbook, &Logbook::add);
  connect(&service, &RunService::failed, this, &Measurer::take_failure);
  connect(&service, &RunService::ceilings_found, this, [this](const DeviceId& device, const Ceilings& found) {
    ceilings_[device] = found;
    emit ceilings_changed();
  });
  connect(&service, &RunService::devices_found, this,
          [this] { std::erase_if(ceilings_, [](const auto& found) { return found.first.is_remote(); }); });
  settling_.setSingleShot(true);
  settling_.setInterval(300);
  connect(&settling_, &QTimer::timeout, this, &Measurer::measure_for_baseline);
  connect(&logbook, &Logbook::changed, this,
          [this] { logbook_.wants_measurement() ? settling_.start() : sent_.reset(); });
}

void Measurer::measure(bool on_all_devices) {
  if (choices_.device().is_simulated()) return emit messages_.noted(no_times_reason());
  emit starting();
  if (choices_.ladder().empty()) return;
  if (!preview_.up_to_date()) preview_.run();  // the chart shows the measurements of the result on show
  messages_.clear_error();
  measured_on_ = on_all_devices ? ids_of(timed_devices(choices_.inventory().devices))
                                : std::vector{choices_.device().id};
  service_.measure(completed({.devices = measured_on_}));
}

Measure Measurer::completed(Measure job) const {
  std::vector<std::string> swept;
  for (const std::string& sweep : job.sweeps)
    std::ranges::move(split(sweep.substr(0, sweep.find('=')), ','), std::back_inserter(swept));
  job.experiment = choices_.experiment().name;
  std::erase_if(swept, [this](const std::string& name) {
    return std::ranges::count(choices_.experiment().parameters, name, &ParameterSpec::name) == 0;
  });
  job.settings = choices_.settings().without(swept);
  job.sources = choices_.drafts().sources_for(job.experiment);
  job.cache = logbook_.cache();
  return job;
}

void Measurer::sweep(const Measure& job) {
  messages_.clear_error();
  service_.measure(job);
}

void Measurer::take_failure(quint64 number, const Failure& failure) {
  if (number != 0) return;
  // It names no parameter, since the settings on show may have moved on.
  messages_.report({failure.kind, failure.message}, [this] {
    preview_.agree_to_wait();
    service_.measure(completed({.devices = measured_on_, .patient = true}));
  });
}

void Measurer::measure_for_baseline() {
  if (!logbook_.wants_measurement() || std::exchange(sent_, logbook_.current()) == logbook_.current()) return;
  service_.measure(completed({.devices = {sent_->device.id}, .kernels = {sent_->kernel.name}}));
}

}  // namespace gx::ui
