#include "ui/panels/sweep_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include "compute/core/text.h"
#include "compute/core/timed_devices.h"
#include "compute/io/settings.h"
#include "compute/io/sweep.h"
#include "compute/labs/shapes.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

/// "m,n,k", which a menu's entry holds in the place of one name.
QString names_of(const Shapes& shapes) { return qt(shapes.sweep()).section('=', 0, 0); }

}  // namespace

SweepForm::SweepForm(const Choices& choices) : choices_(choices) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setVerticalSpacing(4);
  const auto add = [&](int row, int column, const QString& label, const QString& name, QWidget* widget) {
    widget->setObjectName(name);
    widget->setAccessibleName(label);
    grid->addWidget(make_widget<QLabel>("muted", label), row, column, Qt::AlignRight);
    grid->addWidget(widget, row, column + 1);
  };
  for (int axis = 0; axis < 2; ++axis) {
    QComboBox* parameter = parameters_.at(axis) = new QComboBox;
    QLineEdit* values = values_.at(axis) = new QLineEdit;
    parameter->setMaxVisibleItems(24);
    values->setToolTip(
        tr("2^10..2^20:x2 doubles, 0..2:0.25 steps, 64,128 lists, and 64x8,8x64 lists shapes"));
    add(axis, 0, axis == 0 ? tr("Sweep") : tr("and"), QString("swept%1").arg(axis), parameter);
    add(axis, 2, tr("over"), QString("swept_values%1").arg(axis), values);
    connect(values, &QLineEdit::returnPressed, this, &SweepForm::submitted);
    connect(parameter, &QComboBox::activated, this, [this, axis] {
      suggest_values(axis);
      emit axes_changed();
    });
  }
  parameters_[1]->setToolTip(tr("A second parameter gives a heat map"));
  kernels_->setToolTip(tr("library is the vendor's kernel, and tuned our fastest"));
  add(0, 4, tr("Kernels"), "swept_kernels", kernels_);
  add(1, 4, tr("Devices"), "swept_devices", devices_);
  grid->setColumnStretch(3, 1);
  grid->setColumnStretch(5, 1);
  connect(&choices, &Choices::inventory_changed, this, &SweepForm::list_devices);
  connect(&choices, &Choices::experiment_opened, this, &SweepForm::list_parameters);
  // A user's kernel runs on few devices, so its own is ticked.
  connect(&choices, &Choices::device_picked, this, [this] {
    if (choices_.draft() != nullptr && !choices_.device().is_simulated()) list_devices();
  });
  connect(&choices.drafts(), &Drafts::changed, this, &SweepForm::list_parameters);
  connect(&choices.drafts(), &Drafts::edited, this, [this] {
    if (listed_ != &choices_.swept_experiment()) list_parameters();
  });
  list_parameters();
}

void SweepForm::list_devices() {
  std::vector<std::string> ids;
  for (const DeviceInfo& device : timed_devices(choices_.inventory().devices))
    ids.push_back(device.id.text());
  devices_->set_names(ids,
                      choices_.draft() != nullptr
                          ? std::vector{choices_.device().id.text()}
                          : std::vector{choices_.inventory().default_device.text(), name_of(Backend::cpu)});
  list_kernels();
}

void SweepForm::list_parameters() {
  const Experiment& experiment = *(listed_ = &choices_.swept_experiment());
  for (QComboBox* menu : parameters_) {
    menu->clear();
    if (menu == parameters_[1]) menu->addItem(tr("nothing else"));
    for (const ParameterSpec& spec : experiment.parameters) {
      if (!spec.can_be_swept()) continue;
      menu->addItem(qt(spec.name), qt(spec.name));
      menu->setItemData(menu->count() - 1, qt(spec.help), Qt::ToolTipRole);
    }
  }
  if (const Shapes* shapes = ordinary_shapes(experiment.name)) {
    parameters_[0]->addItem(shapes_name, names_of(*shapes));
    parameters_[0]->setItemData(
        parameters_[0]->count() - 1,
        tr("A list of %1 together, against the library. It starts as the ordinary ones")
            .arg(qt(listed(shapes->names, "and"))),
        Qt::ToolTipRole);
  }
  choose({experiment.report.size});
  list_kernels();
}

void SweepForm::choose(std::vector<std::string> names) {
  if (const Shapes* shapes = ordinary_shapes(listed_->name); shapes != nullptr && shapes->are_among(names)) {
    for (const std::string& side : shapes->names) std::erase(names, side);
    names.insert(names.begin(), names_of(*shapes).toStdString());
  }
  for (std::size_t axis = 0; axis < parameters_.size(); ++axis) {
    QComboBox& menu = *parameters_.at(axis);
    menu.setCurrentIndex(axis < names.size() ? std::max(0, menu.findData(qt(names[axis]))) : 0);
    suggest_values(axis);
  }
  emit axes_changed();
}

void SweepForm::suggest_values(std::size_t axis) {
  const std::string name = parameters_.at(axis)->currentData().toString().toStdString();
  const Experiment& experiment = *listed_;
  values_.at(axis)->setEnabled(!name.empty());
  if (axis == 0 && lists_shapes()) {
    values_[0]->setText(qt(ordinary_shapes(experiment.name)->values));
  } else {
    values_.at(axis)->setText(name.empty() ? QString()
                                           : qt(usual_sweep(experiment, find_parameter(experiment, name))));
  }
  values_.at(axis)->setPlaceholderText(name.empty() ? QString() : tr("such as 10..50:5"));
  values_.at(axis)->setCursorPosition(0);
}

void SweepForm::list_kernels() {
  const Inventory& inventory = choices_.inventory();
  const std::vector<DeviceInfo> devices = timed_devices(inventory.devices);
  std::vector<std::string> names{"library", "tuned", "all"};
  for (const KernelInfo& kernel : inventory.kernels) {
    const bool present = std::ranges::count(devices, kernel.backend, &DeviceInfo::backend) > 0;
    if (present && kernel.experiment == choices_.experiment().name &&
        std::ranges::count(names, kernel.name) == 0)
      names.push_back(kernel.name);
  }
  std::vector<std::string> ticked{"library", "tuned"};
  for (const Program& source : choices_.drafts().sources_for(choices_.experiment().name))
    names.push_back(ticked.emplace_back(source.title()));
  kernels_->set_names(names, ticked);
}

std::vector<std::string> SweepForm::names() const {
  std::vector<std::string> names;
  for (const QComboBox* menu : parameters_) {
    if (menu->currentData().isValid())
      std::ranges::move(split(menu->currentData().toString().toStdString(), ','), std::back_inserter(names));
  }
  return names;
}

bool SweepForm::lists_shapes() const { return parameters_[0]->currentData().toString().contains(','); }

Measure SweepForm::job() const {
  const std::vector<std::string> devices = devices_->ticked();
  const std::vector<std::string> kernels = kernels_->ticked();
  Measure job{.devices = {devices.begin(), devices.end()}, .kernels = {kernels.begin(), kernels.end()}};
  for (std::size_t axis = 0; axis < parameters_.size(); ++axis) {
    if (const QVariant name = parameters_.at(axis)->currentData(); name.isValid())
      job.sweeps.push_back((name.toString() + "=" + values_.at(axis)->text().trimmed()).toStdString());
  }
  return job;
}

}  // namespace gx::ui
