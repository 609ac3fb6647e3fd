#include "ui/panels/run_bar.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>

#include "compute/core/text.h"
#include "ui/drawing/canvas.h"
#include "ui/widgets/style.h"

namespace gx::ui {

RunBar::RunBar(QMenu& export_menu)
    : devices_(add_picker(tr("&Device"), "device", 300)),
      kernels_(add_picker(tr("&Kernel"), "kernel", 190)),
      live_(new QCheckBox(tr("&Live"))) {
  setMovable(false);
  toggleViewAction()->setVisible(false);
  kernels_->setPlaceholderText(tr("default"));
  kernels_->setMaxVisibleItems(16);
  devices_->setPlaceholderText(tr("Finding devices…"));

  QPushButton* measure =
      add_button(tr("Measure"), "measure", Qt::CTRL | Qt::Key_M, tr("Time every kernel on this device"));
  QPushButton* measure_all = add_button(tr("All devices"), "measure_all", Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                                        tr("Time every kernel on every device"));
  stop_ = add_button(tr("Stop"), "stop", Qt::Key_Escape,
                     tr("End the work in progress, and keep what has finished"));
  set_role(*measure, "primary");
  live_->setObjectName("live");
  live_->setToolTip(tr("Run again after every change"));
  live_->setChecked(true);
  addWidget(live_);
  QPushButton* run = add_button(tr("Run"), "run", Qt::CTRL | Qt::Key_R, tr("One checked run"));

  auto* spacer = new QWidget;
  spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  addWidget(spacer);
  auto* export_button = make_widget<QPushButton>("menu", tr("Export"));
  export_button->setMenu(&export_menu);
  addWidget(export_button);

  connect(devices_, &QComboBox::activated, this, [this] {
    fill_kernels();
    emit changed();
  });
  connect(kernels_, &QComboBox::activated, this, [this] {
    pick_kernel(kernels_->currentData().toString().toStdString());
    emit changed();
  });
  connect(live_, &QCheckBox::toggled, this, [this](bool on) {
    if (on) emit changed();
  });
  connect(run, &QPushButton::clicked, this, &RunBar::run_requested);
  connect(measure, &QPushButton::clicked, this, [this] { emit measure_requested(false); });
  connect(measure_all, &QPushButton::clicked, this, [this] { emit measure_requested(true); });
  connect(stop_, &QPushButton::clicked, this, &RunBar::stop_requested);
}

QComboBox* RunBar::add_picker(const QString& label, const char* name, int width) {
  auto* picker = new QComboBox;
  picker->setObjectName(name);
  picker->setFixedWidth(width);
  auto* caption = make_widget<QLabel>("muted", label);
  caption->setBuddy(picker);
  addWidget(caption);
  addWidget(picker);
  return picker;
}

QPushButton* RunBar::add_button(const QString& label, const char* name, const QKeySequence& shortcut,
                                const QString& help) {
  auto* button = new QPushButton(label);
  button->setObjectName(name);
  button->setShortcut(shortcut);
  button->setFocusPolicy(Qt::TabFocus);
  button->setToolTip(QString("%1 (%2)").arg(help, shortcut.toString(QKeySequence::NativeText)));
  addWidget(button);
  return button;
}

void RunBar::set_inventory(const Inventory& inventory) {
  inventory_ = inventory;
  const auto add = [this](const std::string& title, const std::string& id, const std::string& tip) {
    devices_->addItem(qt(title), qt(id));
    devices_->setItemData(devices_->count() - 1, qt(tip), Qt::ToolTipRole);
  };
  for (const DeviceInfo& device : inventory.devices) {
    // The back end goes first, since a long name is cut short.
    add(title_of(device.backend()) + ": " + device.name, device.id.text(),
        device.id.text() + ", " + format_bytes(static_cast<double>(device.memory_bytes)) + "\n" +
            device.driver);
  }
  for (const MissingBackend& missing : inventory.missing) {
    add(title_of(missing.backend) + ": " + missing.reason.substr(0, missing.reason.find(';')), {},
        missing.reason);
    qobject_cast<QStandardItemModel*>(devices_->model())->item(devices_->count() - 1)->setEnabled(false);
  }
  devices_->view()->setMinimumWidth(std::min(640, devices_->view()->sizeHintForColumn(0) + 24));
  devices_->setCurrentIndex(devices_->findData(qt(inventory.default_device.text())));
  fill_kernels();
}

void RunBar::set_experiment(const std::string& experiment) {
  experiment_ = experiment;
  fill_kernels();
}

void RunBar::fill_kernels() {
  if (devices_->currentIndex() < 0) return;
  devices_->setToolTip(devices_->currentText() + '\n' + devices_->currentData(Qt::ToolTipRole).toString());
  ladder_ =
      ladder_of(inventory_.kernels, experiment_, inventory_.devices.at(devices_->currentIndex()).backend());
  kernels_->clear();
  for (const KernelInfo& kernel : ladder_) {
    kernels_->addItem(qt(kernel.name + (kernel.is_library ? " (library)" : "")), qt(kernel.name));
    kernels_->setItemData(kernels_->count() - 1, qt(kernel.idea), Qt::ToolTipRole);
  }
  kernels_->setCurrentIndex(kernels_->findData(qt(kernel())));
}

void RunBar::pick_kernel(const std::string& name) {
  picked_[experiment_] = name;
  if (!kernel().empty()) kernels_->setCurrentIndex(kernels_->findData(qt(name)));
}

void RunBar::pick_device(const DeviceId& id) {
  devices_->setCurrentIndex(devices_->findData(qt(id.text())));
  emit devices_->activated(devices_->currentIndex());
}

std::string RunBar::kernel_of(const std::string& experiment) const {
  return picked_.contains(experiment) ? picked_.at(experiment) : std::string();
}

bool RunBar::pick_tracing_kernel() {
  const auto tracing = std::ranges::find_if(ladder_, &KernelInfo::traces);
  if (tracing == ladder_.end() || (picked_kernel() != nullptr && picked_kernel()->traces)) return false;
  pick_kernel(tracing->name);
  return true;
}

void RunBar::show_result(const Result& result) {
  for (int row = 0; row < std::ssize(ladder_); ++row) {
    const KernelInfo& kernel = ladder_[row];
    const std::string refusal = kernel.refusal(*result.setup.problem, result.record.device);
    QStandardItem* item = qobject_cast<QStandardItemModel*>(kernels_->model())->item(row);
    item->setEnabled(refusal.empty());
    item->setToolTip(qt(refusal.empty() ? kernel.idea : kernel.name + " " + refusal));
  }
  kernels_->setCurrentIndex(kernels_->findData(qt(result.record.kernel.name)));
  kernels_->setToolTip(qt(result.record.kernel.idea));
}

const KernelInfo* RunBar::picked_kernel() const {
  if (!picked_.contains(experiment_)) return nullptr;
  const auto found = std::ranges::find(ladder_, picked_.at(experiment_), &KernelInfo::name);
  return found == ladder_.end() ? nullptr : &*found;
}

void RunBar::mark_lost(Backend backend) {
  for (int row = 0; row < std::ssize(inventory_.devices); ++row) {
    if (const DeviceInfo& device = inventory_.devices[row]; device.backend() == backend)
      devices_->setItemText(row, tr("%1, lost: %2").arg(qt(title_of(backend)), qt(device.name)));
  }
}

void RunBar::set_busy(bool busy) { stop_->setEnabled(busy); }

bool RunBar::live() const { return live_->isChecked(); }

DeviceId RunBar::device() const { return devices_->currentData().toString().toStdString(); }

std::vector<DeviceId> RunBar::all_devices() const { return ids_of(inventory_.devices); }

std::string RunBar::kernel() const {
  return picked_kernel() != nullptr ? picked_kernel()->name : std::string();
}

}  // namespace gx::ui
