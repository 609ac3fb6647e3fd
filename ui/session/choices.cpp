#include "ui/session/choices.h"

#include "compute/io/settings.h"
#include "ui/charts/counts_view.h"

namespace gx::ui {

Choices::Choices(const std::vector<Experiment>& experiments, ViewCatalog views)
    : experiments_(experiments),
      view_catalog_(std::move(views)),
      experiment_(&experiments.front()),
      views_(view_catalog_(experiment_->name)) {
  for (const Experiment& each : experiments) entries_.emplace(each.name, Entry{ExperimentSettings(each)});
}

std::vector<KernelInfo> Choices::ladder() const {
  return ladder_of(inventory_.kernels, experiment_->name, device_.backend());
}

void Choices::set_inventory(const Inventory& inventory) {
  inventory_ = inventory;
  for (const DeviceInfo& device : inventory.devices) {
    if (device.id == inventory.default_device) device_ = device;
  }
  emit inventory_changed();
}

void Choices::mark_lost(Backend backend) {
  lost_.insert(backend);
  emit device_lost();
}

void Choices::open_experiment(const std::string& name) {
  const Experiment& experiment = find_experiment(experiments_, name);
  if (&experiment == experiment_) return;
  emit experiment_closing();
  open_settings().resolve({});
  experiment_ = &experiment;
  views_ = views_on(device_.id, view_catalog_(experiment.name));
  view_ = 0;
  source_is_open_ = false;
  option_.reset();
  emit experiment_opened();
  pick_tracing_kernel();
  announce_settings();
}

void Choices::change(const Settings& changes) {
  const Settings before = settings().given();
  for (const auto& [name, text] : changes) open_settings().edit(name, text);
  emit edited(before, settings().given());
  announce_settings();
}

void Choices::set_settings(const Settings& settings) {
  emit edited(open_settings().given(), settings);
  restore_settings(experiment_->name, settings);
}

void Choices::restore_settings(const std::string& experiment, const Settings& settings) {
  if (experiment == experiment_->name) emit replacing_settings();
  entries_.at(experiment).settings.replace(settings);
  if (experiment == experiment_->name) announce_settings();
}

void Choices::load_preset(int index) {
  const Preset& preset = experiment_->presets.at(index);
  emit edited(settings().given(), preset.settings);
  open_settings().load_preset(index);
  emit preset_loaded();
  restore_kernel(experiment_->name, preset.kernel);
  open_view(preset.view);
  announce_settings();
}

void Choices::resolve(const Parameters& parameters) {
  open_settings().resolve(parameters);
  emit resolved(parameters);
}

void Choices::announce_settings() {
  emit run_changed();
  emit settings_changed();
}

KernelChoice Choices::kernel() const {
  const KernelChoice& picked = entry(experiment_->name).kernel;
  return picked.role() == KernelChoice::Role::named && picked.pick(ladder()) != nullptr ? picked
                                                                                        : KernelChoice();
}

void Choices::pick_device(const DeviceId& id) {
  const auto device = std::ranges::find(inventory_.devices, id, &DeviceInfo::id);
  if (device == inventory_.devices.end()) return;
  device_ = *device;
  views_ = views_on(device_.id, view_catalog_(experiment_->name));
  const bool view_is_gone = view_ >= std::ssize(views_);
  if (view_is_gone) view_ = 0;
  emit device_picked();
  if (view_is_gone) emit view_opened();
  emit run_changed();
}

void Choices::pick_kernel(const KernelChoice& kernel) {
  restore_kernel(experiment_->name, kernel);
  emit run_changed();
}

void Choices::restore_kernel(const std::string& experiment, const KernelChoice& kernel) {
  entries_.at(experiment).kernel = kernel;
  if (experiment == experiment_->name) emit kernel_picked();
}

bool Choices::pick_tracing_kernel() {
  if (source_is_open_ || !view().needs_trace) return false;
  std::vector<KernelInfo> tracing = ladder();
  std::erase_if(tracing, [](const KernelInfo& kernel) { return !kernel.traces; });
  if (tracing.empty() || std::ranges::count(tracing, kernel().text(), &KernelInfo::name) > 0) return false;
  restore_kernel(experiment_->name, tracing.front().name);
  return true;
}

void Choices::set_live(bool live) {
  live_ = live;
  if (live) emit run_changed();
}

int Choices::tab_of(const std::string& view) const {
  const auto found = std::ranges::find(views_, view, &View::name);
  return found == views_.end() ? tab() : static_cast<int>(found - views_.begin());
}

void Choices::open_tab(int tab) {
  if (tab != this->tab() && tab >= 0 && tab <= std::ssize(views_)) enter_tab(tab, {});
}

void Choices::enter_tab(int tab, std::optional<Index> option) {
  source_is_open_ = tab == std::ssize(views_);
  if (!source_is_open_) view_ = tab;
  option_ = option;
  if (pick_tracing_kernel()) emit run_changed();
  emit view_opened();
}

// The picker follows the result, so the user sees which kernel stood in.
Run Choices::run() const {
  return {.experiment = experiment_->name,
          .settings = settings().given(),
          .device = device_.id,
          .kernel = kernel(),
          .extras = view().extras,
          .takes_stand_in = true};
}

}  // namespace gx::ui
