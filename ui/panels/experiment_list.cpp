#include "ui/panels/experiment_list.h"

namespace gx::ui {

ExperimentList::ExperimentList(Choices& choices) {
  setAccessibleName(tr("Experiments"));
  setFixedWidth(136);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  std::string lab;
  for (const Experiment& experiment : choices.experiments()) {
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
  const auto select = [this, &choices] {
    for (int row = 0; row < count(); ++row) {
      if (item(row)->data(Qt::UserRole) == qt(choices.experiment().name)) setCurrentRow(row);
    }
  };
  select();
  connect(&choices, &Choices::experiment_opened, this, select);
  connect(this, &QListWidget::currentItemChanged, &choices, [&choices](const QListWidgetItem* item) {
    if (item != nullptr && item->data(Qt::UserRole).isValid())
      choices.open_experiment(item->data(Qt::UserRole).toString().toStdString());
  });
}

}  // namespace gx::ui
