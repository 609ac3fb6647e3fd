#include "ui/lessons/study.h"

#include "compute/core/text.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "ui/session/recordings.h"

namespace gx::ui {
namespace {

using enum Chart::DeviceRole;

bool can_run(const Step& step, const Chart& chart, const DeviceInfo& device, const Inventory& inventory) try {
  require_capacity(*step.setup.problem, device,
                   device.memory_bytes / 2);  // the desktop and scratch take some
  return std::ranges::none_of(ladder_of(inventory.kernels, step.experiment().name, device.backend()),
                              [&](const KernelInfo& kernel) {
                                return std::ranges::count(chart.kernels, KernelChoice(kernel.name)) > 0 &&
                                       !kernel.refusal(*step.setup.problem, device).empty();
                              });
} catch (const Unsupported&) {
  return false;
}

/// The chosen one comes first, if it is among them.
std::vector<DeviceInfo> devices_for(Chart::DeviceRole role, std::vector<DeviceInfo> devices,
                                    const DeviceId& picked) {
  std::erase_if(devices, [&](const DeviceInfo& device) {
    if (role == gpu) return !device.is_gpu || device.shares_host_memory;
    return role == chosen ? device.id != picked
                          : device.backend() != (role == cpu ? Backend::cpu : Backend::cuda);
  });
  std::ranges::stable_partition(devices, [&](const DeviceInfo& device) { return device.id == picked; });
  return devices;
}

std::set<std::string> problem_keys(const Experiment& experiment, const Measure& job) {
  std::set<std::string> keys;
  for (const Setup& setup :
       sweep_points(experiment, job.settings, parse_sweeps(experiment, job.sweeps)).setups)
    keys.insert(Record{.experiment = job.experiment, .parameters = parameter_texts(setup)}.problem_key());
  return keys;
}

/// What the job would have measured on the recorded card.
Records recorded_for(const Experiment& experiment, const Measure& job) {
  Records records =
      latest_of(open_recording(shipped_recording), job.experiment, problem_keys(experiment, job));
  std::erase_if(records, [&](const SharedRecord& record) {
    return record->device.backend() != Backend::cuda || record->timing.cache != job.cache;
  });
  std::ranges::stable_sort(records, {}, &Record::rung);
  // `tuned` may be another rung at each point.
  std::map<std::string, std::vector<KernelInfo>> ladders;
  for (const SharedRecord& record : records) ladders[record->problem_key()].push_back(record->kernel);
  std::erase_if(records, [&](const SharedRecord& record) {
    return std::ranges::none_of(job.kernels, [&](const KernelChoice& choice) {
      const KernelInfo* picked = choice.pick(ladders.at(record->problem_key()));
      return choice == KernelChoice::Role::all || (picked != nullptr && picked->name == record->kernel.name);
    });
  });
  return records;
}

}  // namespace

Study::Study(const Step& step, const Inventory& inventory, const DeviceId& picked) {
  const Chart chart = step.chart.value_or(Chart());
  Measure job{.experiment = step.experiment().name, .settings = chart.settings, .kernels = chart.kernels};
  if (!chart.sweep.empty()) job.sweeps = {chart.sweep};
  QString lack;
  for (const Chart::DeviceRole role : chart.devices) {
    std::vector<DeviceInfo> devices = devices_for(role, inventory.devices, picked);
    const bool too_weak =
        (role == gpu || role == cuda) && std::erase_if(devices, [&](const DeviceInfo& device) {
                                           return !can_run(step, chart, device, inventory);
                                         }) > 0;
    if (devices.empty()) {
      lack = QString(too_weak ? "No %1 here can run this" : "There is no %1 here")
                 .arg(role == cuda ? "CUDA device" : "graphics card");
    } else if (std::ranges::count(job.devices, devices.front().id) == 0) {
      job.devices.push_back(devices.front().id);
    }
  }
  for (const Cache cache : chart.caches) {
    job.cache = cache;
    if (!job.devices.empty()) jobs.push_back(job);
    if (!lack.isEmpty())
      std::ranges::copy(recorded_for(step.experiment(), job), std::back_inserter(recorded));
  }
  if (lack.isEmpty()) return;
  notice =
      recorded.empty()
          ? QString("%1, and the recording lacks this problem.").arg(lack)
          : QString("%1, so a recording of an %2 stands in.").arg(lack, qt(recorded.front()->device.name));
}

QString unknown_kernel(const Step& step, const Inventory& inventory) {
  if (step.kernel_line == 0 || inventory.devices.empty()) return {};
  std::set<std::string> known{"all", "library", "tuned"};
  for (const KernelInfo& kernel : inventory.kernels) {
    if (kernel.experiment == step.experiment().name) known.insert(kernel.name);
  }
  for (const KernelChoice& kernel : step.chart ? step.chart->kernels : std::vector{step.kernel}) {
    const std::string& name = kernel.text();
    const auto has_it = [&](const SharedRecord& record) {
      return record->experiment == step.experiment().name && record->kernel.name == name;
    };
    if (!known.contains(name) && std::ranges::none_of(open_recording(shipped_recording), has_it))
      return QString("Line %1: %2")
          .arg(step.kernel_line)
          .arg(qt(unknown_name("kernel", name, {known.begin(), known.end()})));
  }
  return {};
}

Figure chart_figure(const Step& step, const Records& records) {
  const Chart chart = step.chart.value_or(Chart());
  if (chart.name != "sweep") return timing_chart(chart.name, records, {}, chart.style, records.back());
  const Sweep sweep = parse_sweep(step.experiment(), chart.sweep);
  return timing_chart(chart.name, records, {sweep.parameter}, chart.style, records.back(), sweep.values);
}

}  // namespace gx::ui
