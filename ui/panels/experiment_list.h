#pragma once

#include <QListWidget>

#include "compute/core/experiment.h"

namespace gx::ui {

/// The left of the window: the experiments, under their labs' names.
class ExperimentList : public QListWidget {
  Q_OBJECT

 public:
  explicit ExperimentList(const std::vector<Experiment>& experiments);

  [[nodiscard]] std::string current() const;
  /// Selects the next experiment, or with -1 the one before.
  void advance(int direction);
  void select(const std::string& name);

 signals:
  void chosen(const gx::Experiment& experiment);
};

}  // namespace gx::ui
