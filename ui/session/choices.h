#pragma once

#include <QTimer>

#include <set>

#include "compute/core/machine.h"
#include "ui/drawing/figure.h"
#include "ui/session/drafts.h"
#include "ui/session/experiment_settings.h"

namespace gx::ui {

/// What the user has chosen to run and to see. Each experiment keeps its own settings and kernel.
class Choices : public QObject {
  Q_OBJECT

 public:
  struct Entry {
    ExperimentSettings settings;
    /// It is kept across devices that lack it.
    KernelChoice kernel;
  };

  Choices(const std::vector<Experiment>& experiments, ViewCatalog views);

  // What there is to choose from. The inventory is empty until the devices have been found.
  [[nodiscard]] const std::vector<Experiment>& experiments() const { return experiments_; }
  [[nodiscard]] const ViewCatalog& view_catalog() const { return view_catalog_; }
  [[nodiscard]] const std::vector<View>& views() const { return views_; }
  [[nodiscard]] const Inventory& inventory() const { return inventory_; }
  [[nodiscard]] bool is_lost(Backend backend) const { return lost_.contains(backend); }
  [[nodiscard]] std::vector<KernelInfo> ladder() const;
  void set_inventory(const Inventory& inventory);
  void mark_lost(Backend backend);

  // The problem.
  [[nodiscard]] const Experiment& experiment() const { return *experiment_; }
  [[nodiscard]] const Entry& entry(const std::string& experiment) const { return entries_.at(experiment); }
  [[nodiscard]] const ExperimentSettings& settings() const { return entry(experiment_->name).settings; }
  void open_experiment(const std::string& name);
  /// As if the user had edited each of these.
  void change(const Settings& changes);
  void set_settings(const Settings& settings);
  /// This is no edit, so it cannot be undone.
  void restore_settings(const std::string& experiment, const Settings& settings);
  void load_preset(int index);
  void resolve(const Parameters& parameters);

  // Where and when it runs.
  [[nodiscard]] const DeviceInfo& device() const { return device_; }
  /// The one that was picked if this device has it, and otherwise the usual one.
  [[nodiscard]] KernelChoice kernel() const;
  [[nodiscard]] bool live() const { return live_; }
  void pick_device(const DeviceId& id);
  void pick_kernel(const KernelChoice& kernel);
  /// Asks for no run, since settings are to follow.
  void restore_kernel(const std::string& experiment, const KernelChoice& kernel);
  void set_live(bool live);

  // The user's own code. A draft is picked like a kernel, by its name.
  [[nodiscard]] Drafts& drafts() { return drafts_; }
  [[nodiscard]] const Drafts& drafts() const { return drafts_; }
  /// Null unless one is picked, and suits the experiment and the device.
  [[nodiscard]] const Draft* draft() const;
  /// With the constants of the user's kernels among its parameters.
  [[nodiscard]] const Experiment& swept_experiment() const;

  // What the simulator looks at. Until the user says, that is the first error, or else the first block.
  void set_focus(const Focus& focus);
  void set_rival(const std::string& kernel);

  // How it is shown. There is a tab for each view, and then one for the kernel's source.
  [[nodiscard]] const View& view() const { return views_.at(view_); }
  [[nodiscard]] bool source_is_open() const { return source_is_open_; }
  [[nodiscard]] int tab() const { return source_is_open_ ? static_cast<int>(views_.size()) : view_; }
  /// Which of the view's own buttons is chosen.
  [[nodiscard]] std::optional<Index> option() const { return option_; }
  /// The picture shows it already.
  void note_option(Index option) { option_ = option; }
  /// These do nothing if it is open already, or there is no such tab.
  void open_tab(int tab);
  void open_view(const std::string& name) { open_tab(tab_of(name)); }
  void reopen_view(const std::string& name, std::optional<Index> option) { enter_tab(tab_of(name), option); }

  /// The run that all of these ask for.
  [[nodiscard]] Run run() const;
  /// In its place, if a whole program is picked.
  [[nodiscard]] std::optional<Program> program() const;

 signals:
  void inventory_changed();
  void device_lost();
  void experiment_closing();
  void experiment_opened();
  /// For undo.
  void edited(const gx::Settings& before, const gx::Settings& after);
  /// All of the settings are about to give way to others.
  void replacing_settings();
  void preset_loaded();
  void settings_changed();
  void resolved(const gx::Parameters& parameters);
  void device_picked();
  void kernel_picked();
  /// The same run is wanted again, with another block or rival.
  void refocused();
  void views_listed();
  void view_opened();
  /// The result on show, if any, is no longer the one that is asked for.
  void run_changed();

 private:
  ExperimentSettings& open_settings() { return entries_.at(experiment_->name).settings; }
  [[nodiscard]] int tab_of(const std::string& view) const;
  void enter_tab(int tab, std::optional<Index> option);
  /// Returns whether the view needs a kernel that records its steps, and another had to be picked.
  bool pick_tracing_kernel();
  void announce_settings();
  /// They depend on the experiment, the device and the kernel. The open one stays if it can.
  void list_views();

  const std::vector<Experiment>& experiments_;
  ViewCatalog view_catalog_;
  Inventory inventory_;
  std::set<Backend> lost_;
  const Experiment* experiment_;
  std::map<std::string, Entry> entries_;
  DeviceInfo device_;
  bool live_ = true;
  std::vector<View> views_;
  int view_ = 0;
  bool source_is_open_ = false;
  std::optional<Index> option_;
  Drafts drafts_;
  /// Waits for a pause in the typing.
  QTimer typing_;
  std::optional<Focus> focus_;
  std::string rival_;
};

}  // namespace gx::ui
