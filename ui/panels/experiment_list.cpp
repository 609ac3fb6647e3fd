#include "ui/panels/experiment_list.h"

#include "compute/io/settings.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {

ExperimentList::ExperimentList(const std::vector<Experiment>& experiments) {
  setAccessibleName(tr("Experiments"));
  setFixedWidth(136);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  std::string lab;
  for (const Experiment& experiment : experiments) {
    if (std::exchange(lab, experiment.lab) != experiment.lab) {
      auto* heading = new QListWidgetItem(qt(lab).toUpper(), this);
      heading->setFlags(Qt::NoItemFlags);
      heading->setFont(text_font(11, true));
      heading->setSizeHint({0, 34});
    }
    auto* item = new QListWidgetItem(qt(experiment.label), this);
    item->setSizeHint({0, 30});
    item->setToolTip(qt(experiment.summary));
    item->setData(Qt::UserRole, qt(experiment.name));
  }
  connect(this, &QListWidget::currentItemChanged, this, [this, &experiments](const QListWidgetItem* item) {
    if (item != nullptr)
      emit chosen(find_experiment(experiments, item->data(Qt::UserRole).toString().toStdString()));
  });
}

std::string ExperimentList::current() const {
  return currentItem()->data(Qt::UserRole).toString().toStdString();
}

void ExperimentList::advance(int direction) {
  setCurrentIndex(moveCursor(direction > 0 ? MoveDown : MoveUp, {}));
}

void ExperimentList::select(const std::string& name) {
  for (int row = 0; row < count(); ++row) {
    if (item(row)->data(Qt::UserRole) == qt(name)) setCurrentRow(row);
  }
}

}  // namespace gx::ui
