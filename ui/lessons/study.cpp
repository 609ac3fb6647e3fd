#include "ui/lessons/study.h"

#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "ui/shell/recordings.h"

namespace gx::ui {
namespace {

const DeviceInfo* device_for(const std::string& role, const std::vector<DeviceInfo>& devices,
                             const std::string& chosen) {
  const DeviceInfo* found = nullptr;
  for (const DeviceInfo& device : devices) {
    const bool fits = role == "chosen" ? device.id == chosen
                      : role == "gpu"  ? device.is_gpu
                                       : device.backend == role;
    if (fits && (found == nullptr || device.id == chosen)) found = &device;
  }
  return found;
}

std::set<std::string> problem_keys(const Job& job) {
  std::vector<Sweep> sweeps;
  for (const std::string& text : job.sweeps) sweeps.push_back(parse_sweep(*job.experiment, text));
  std::set<std::string> keys;
  for (const Setup& setup : sweep_points(*job.experiment, job.settings, sweeps).setups) {
    Record record{.experiment = job.experiment->name};
    for (const auto& entry : setup.parameters.entries())
      record.parameters.emplace_back(entry.spec->name, to_text(entry.value));
    keys.insert(record.problem_key());
  }
  return keys;
}

/// What the job would have measured on the recorded card.
Records recorded_for(const Job& job) {
  Records records = latest_of(open_recording(shipped_recording), job.experiment->name, problem_keys(job));
  std::erase_if(records, [&](const SharedRecord& record) {
    return record->device.backend != "cuda" || record->timing.cache != job.cache;
  });
  std::ranges::stable_sort(records, {}, &Record::rung);
  Records wanted;
  for (const SharedRecord& record : records) {
    const auto outranks = [&](const SharedRecord& other) {
      return other->rung > record->rung && other->kernel.is_library == record->kernel.is_library;
    };
    const auto names_it = [&](const std::string& name) {
      return name == "all" || name == record->kernel.name ||
             (name == (record->kernel.is_library ? "library" : "tuned") &&
              std::ranges::none_of(records, outranks));
    };
    if (std::ranges::any_of(job.kernels, names_it)) wanted.push_back(record);
  }
  return wanted;
}

}  // namespace

Study::Study(const Step& step, const std::vector<DeviceInfo>& devices, const std::string& chosen) {
  const Chart chart = step.chart.value_or(Chart());
  Job job{.experiment = step.experiment, .settings = chart.settings, .kernels = chart.kernels};
  if (!chart.sweep.empty()) job.sweeps = {chart.sweep};
  QString lack;
  for (const std::string& role : chart.devices) {
    const DeviceInfo* device = device_for(role, devices, chosen);
    if (device == nullptr) lack = role == "cuda" ? "CUDA device" : "GPU";
    if (device != nullptr && std::ranges::count(job.devices, device->id) == 0)
      job.devices.push_back(device->id);
  }
  for (const Cache cache : chart.caches) {
    job.cache = cache;
    if (!job.devices.empty()) jobs.push_back(job);
    if (!lack.isEmpty()) std::ranges::copy(recorded_for(job), std::back_inserter(recorded));
  }
  if (lack.isEmpty()) return;
  notice = recorded.empty() ? QString("There is no %1 here, and the recording lacks this problem.").arg(lack)
                            : QString("There is no %1 here, so a recording of an %2 stands in.")
                                  .arg(lack, qt(recorded.front()->device.name));
}

Figure chart_figure(const Step& step, const Records& records) {
  const Chart chart = step.chart.value_or(Chart());
  if (chart.kind == "sweep")
    return sweep_chart(records, *parse_sweep(*step.experiment, chart.sweep).parameter, chart.style);
  if (chart.kind == "roofline") return roofline_chart(records, records.back());
  return chart.kind == "samples" ? samples_chart(records) : kernel_chart(records);
}

}  // namespace gx::ui
