#include "ui/session/choices.h"

#include "compute/io/settings.h"
#include "compute/users/constants.h"
#include "compute/users/user_kernel.h"
#include "ui/inside/views.h"

namespace gx::ui {

Choices::Choices(const std::vector<Experiment>& experiments, ViewCatalog views)
    : experiments_(experiments),
      view_catalog_(std::move(views)),
      experiment_(&experiments.front()),
      views_(view_catalog_(experiment_->name)) {
  for (const Experiment& each : experiments) entries_.emplace(each.name, Entry{ExperimentSettings(each)});
  typing_.setSingleShot(true);
  typing_.setInterval(400);
  connect(&typing_, &QTimer::timeout, this, &Choices::run_changed);
  connect(&drafts_, &Drafts::edited, &typing_, qOverload<>(&QTimer::start));
  connect(&drafts_, &Drafts::changed, this, [this] {
    list_views();
    emit run_changed();
  });
}

std::vector<KernelInfo> Choices::ladder() const {
  std::vector<KernelInfo> rungs = ladder_of(inventory_.kernels, experiment_->name, device_.backend());
  std::ranges::move(users_kernels(*experiment_, drafts_.sources_for(experiment_->name), device_.backend()),
                    std::back_inserter(rungs));
  return rungs;
}

const Draft* Choices::draft() const {
  const Draft* picked = drafts_.find(entry(experiment_->name).kernel.text());
  return picked != nullptr && picked->suits(experiment_->name, device_.backend()) ? picked : nullptr;
}

const Experiment& Choices::swept_experiment() const {
  return with_constants(*experiment_, drafts_.sources_for(experiment_->name));
}

void Choices::set_focus(const Focus& focus) {
  focus_ = focus;
  emit refocused();
}

void Choices::set_rival(const std::string& kernel) {
  rival_ = kernel;
  emit refocused();
}

void Choices::list_views() {
  const Draft* own = draft();
  const std::vector<View> before =
      std::exchange(views_, own != nullptr && own->is_program()
                                ? program_views(!own->exercise.empty())
                                : views_on(device_.id, view_catalog_(experiment_->name), own != nullptr));
  const auto look = [](const View& view) { return std::pair(view.name, view.is_inside); };
  const bool loses_source = source_is_open_ && own != nullptr;  // the editor shows it
  if (std::ranges::equal(before, views_, {}, look, look) && !loses_source) return;
  const auto same = std::ranges::find(views_, before.at(view_).name, &View::name);
  if (same == views_.end()) option_.reset();
  view_ = same == views_.end() ? 0 : static_cast<int>(same - views_.begin());
  source_is_open_ = source_is_open_ && !loses_source;
  emit views_listed();
  emit view_opened();
}

void Choices::set_inventory(const Inventory& inventory) {
  // A new link's best device takes over, unless one of its others was in use.
  const bool stays = std::ranges::count(inventory.devices, device_.id, &DeviceInfo::id) > 0 &&
                     device_.id.is_remote() == inventory.default_device.is_remote();
  const DeviceId wanted = stays ? device_.id : inventory.default_device;
  inventory_ = inventory;
  for (const DeviceInfo& device : inventory.devices) {
    if (device.id == wanted) device_ = device;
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
  list_views();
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
  focus_.reset();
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
  list_views();
  emit device_picked();
  emit run_changed();
}

void Choices::pick_kernel(const KernelChoice& kernel) {
  restore_kernel(experiment_->name, kernel);
  emit run_changed();
}

void Choices::restore_kernel(const std::string& experiment, const KernelChoice& kernel) {
  entries_.at(experiment).kernel = kernel;
  if (experiment != experiment_->name) return;
  focus_.reset();
  list_views();
  emit kernel_picked();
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
  if (tab == std::ssize(views_) && draft() != nullptr) return;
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
          .takes_stand_in = true,
          .sources = drafts_.sources_for(experiment_->name),
          .focus = device_.is_simulated() ? std::optional(focus_.value_or(Focus())) : std::nullopt,
          .follows_errors = !focus_,
          .rival = rival_};
}

std::optional<Program> Choices::program() const {
  if (draft() == nullptr || !draft()->is_program()) return std::nullopt;
  Program program = draft()->source;
  program.focus = focus_.value_or(Focus());
  program.follows_errors = !focus_;
  return program;
}

}  // namespace gx::ui
