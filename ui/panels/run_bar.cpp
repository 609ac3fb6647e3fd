#include "ui/panels/run_bar.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>

#include "compute/core/text.h"
#include "ui/charts/counts_view.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

// The back end goes first, since a long name is cut short.
QString label_of(const DeviceInfo& device, const Choices& choices) {
  if (device.is_simulated()) return qt(device.name);
  if (device.id.is_remote()) return qt("Remote " + title_of(device.backend()) + ": " + device.name);
  return qt(title_of(device.backend()) + (choices.is_lost(device.backend()) ? ", lost: " : ": ") +
            device.name);
}

QString picked_name(const Choices& choices) {
  return qt(choices.draft() != nullptr ? choices.draft()->source.name : choices.kernel().text());
}

}  // namespace

RunBar::RunBar(Session& session, QMenu& write_menu, QMenu& export_menu)
    : choices_(session.choices),
      devices_(add_picker(tr("&Device"), "device", 300)),
      kernels_(add_picker(tr("&Kernel"), "kernel", 190)) {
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
  auto* live = named("live", new QCheckBox(tr("&Live")));
  live->setToolTip(tr("Run again after every change"));
  live->setChecked(choices_.live());
  addWidget(live);
  QPushButton* run = add_button(tr("Run"), "run", Qt::CTRL | Qt::Key_R, tr("One checked run"));

  auto* spacer = new QWidget;
  spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  addWidget(spacer);
  auto* write_button = make_widget<QPushButton>("menu", tr("Write"));
  write_button->setToolTip(tr("A kernel of your own"));
  write_button->setMenu(&write_menu);
  addWidget(write_button);
  auto* export_button = make_widget<QPushButton>("menu", tr("Export"));
  export_button->setMenu(&export_menu);
  addWidget(export_button);

  const auto text_in = [](const QComboBox* picker) { return picker->currentData().toString().toStdString(); };
  connect(devices_, &QComboBox::activated, this, [=, this] {
    if (!text_in(devices_).empty()) return choices_.pick_device(text_in(devices_));
    list_kernels();
    emit connect_wanted();
  });
  connect(kernels_, &QComboBox::activated, this, [=, this] { choices_.pick_kernel(text_in(kernels_)); });
  connect(live, &QCheckBox::toggled, &choices_, &Choices::set_live);
  connect(run, &QPushButton::clicked, &session.preview, &Preview::run);
  connect(measure, &QPushButton::clicked, this, [&session] { session.measurer.measure(false); });
  connect(measure_all, &QPushButton::clicked, this, [&session] { session.measurer.measure(true); });
  connect(stop_, &QPushButton::clicked, &session, &Session::stop);

  connect(&choices_, &Choices::inventory_changed, this, &RunBar::list_devices);
  connect(&choices_, &Choices::device_lost, this, [this] {
    for (int row = 0; const DeviceInfo& device : choices_.inventory().devices)
      devices_->setItemText(row++, label_of(device, choices_));
  });
  connect(&choices_, &Choices::device_picked, this, &RunBar::list_kernels);
  for (QPushButton* button : {measure, measure_all}) {
    connect(&choices_, &Choices::device_picked, this, [this, button, help = button->toolTip()] {
      button->setEnabled(!choices_.device().is_simulated());
      button->setToolTip(button->isEnabled() ? help : no_times_reason());
    });
  }
  connect(&choices_, &Choices::experiment_opened, this, &RunBar::list_kernels);
  connect(&choices_.drafts(), &Drafts::changed, this, &RunBar::list_kernels);
  connect(&choices_, &Choices::kernel_picked, this, [this] {
    if (const int row = kernels_->findData(picked_name(choices_)); row >= 0) kernels_->setCurrentIndex(row);
  });
  connect(&session.preview, &Preview::result_changed, this, [this, &preview = session.preview] {
    if (preview.up_to_date()) show_result(*preview.result());
  });
}

QComboBox* RunBar::add_picker(const QString& label, const char* name, int width) {
  auto* picker = named(name, new QComboBox);
  picker->setFixedWidth(width);
  auto* caption = make_widget<QLabel>("muted", label);
  caption->setBuddy(picker);
  addWidget(caption);
  addWidget(picker);
  return picker;
}

QPushButton* RunBar::add_button(const QString& label, const char* name, const QKeySequence& shortcut,
                                const QString& help) {
  auto* button = named(name, new QPushButton(label));
  button->setShortcut(shortcut);
  button->setFocusPolicy(Qt::TabFocus);
  button->setToolTip(QString("%1 (%2)").arg(help, shortcut.toString(QKeySequence::NativeText)));
  addWidget(button);
  return button;
}

void RunBar::list_devices() {
  const Inventory& inventory = choices_.inventory();
  devices_->clear();
  const auto add = [this](const QString& title, const std::string& id, const std::string& tip) {
    devices_->addItem(title, qt(id));
    devices_->setItemData(devices_->count() - 1, qt(tip), Qt::ToolTipRole);
  };
  for (const DeviceInfo& device : inventory.devices) {
    add(label_of(device, choices_), device.id.text(),
        device.id.text() + ", " + format_bytes(static_cast<double>(device.memory_bytes)) + "\n" +
            (device.is_simulated() ? "Runs CUDA with no GPU. It finds bugs and counts, and has no times."
                                   : device.driver));
  }
  for (const MissingBackend& missing : inventory.missing) {
    add(qt((missing.is_remote ? "Remote " : "") + title_of(missing.backend) + ": " +
           missing.reason.substr(0, missing.reason.find(';'))),
        {}, missing.reason);
    qobject_cast<QStandardItemModel*>(devices_->model())->item(devices_->count() - 1)->setEnabled(false);
  }
  add(tr("Connect to another machine…"), {}, "Use its GPU from here, through ssh or srun");
  devices_->view()->setMinimumWidth(std::min(640, devices_->view()->sizeHintForColumn(0) + 24));
  list_kernels();
}

void RunBar::list_kernels() {
  if (devices_->count() == 0) return;
  devices_->setCurrentIndex(devices_->findData(qt(choices_.device().id.text())));
  devices_->setToolTip(devices_->currentText() + '\n' + devices_->currentData(Qt::ToolTipRole).toString());
  kernels_->clear();
  for (const KernelInfo& kernel : choices_.ladder()) {
    if (kernel.users_source) continue;
    kernels_->addItem(qt(kernel.name + (kernel.is_library ? " (library)" : "")), qt(kernel.name));
    kernels_->setItemData(kernels_->count() - 1, qt(kernel.idea), Qt::ToolTipRole);
  }
  for (const Draft& draft : choices_.drafts().all()) {
    if (draft.suits(choices_.experiment().name, choices_.device().backend()))
      kernels_->addItem(qt(draft.source.name), qt(draft.source.name));
  }
  kernels_->setCurrentIndex(kernels_->findData(picked_name(choices_)));
}

void RunBar::show_result(const Result& result) {
  for (const KernelInfo& kernel : result.ladder) {
    const int row = kernels_->findData(qt(kernel.name));
    if (row < 0 || kernel.users_source) continue;  // it can be edited even where it cannot run
    const std::string refusal = kernel.refusal(*result.setup.problem, result.record.device);
    QStandardItem* item = qobject_cast<QStandardItemModel*>(kernels_->model())->item(row);
    item->setEnabled(refusal.empty());
    item->setToolTip(qt(refusal.empty() ? kernel.idea : kernel.name + " " + refusal));
  }
  kernels_->setCurrentIndex(kernels_->findData(qt(result.record.kernel.name)));
  kernels_->setToolTip(qt(result.record.kernel.idea));
}

void RunBar::set_busy(bool busy) { stop_->setEnabled(busy); }

}  // namespace gx::ui
