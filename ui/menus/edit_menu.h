#pragma once

#include <QMenu>
#include <QUndoStack>

#include "compute/core/experiment.h"

namespace gx::ui {

/// Undo and redo for every experiment's parameters.
class EditMenu : public QMenu {
  Q_OBJECT

 public:
  explicit EditMenu(QWidget* parent);

  /// Quick changes to the same parameters, as from a slider, make one step.
  void record(const Experiment& experiment, const Settings& before, const Settings& after);
  void forget() { steps_.clear(); }

 signals:
  void settings_wanted(const gx::Experiment* experiment, const gx::Settings& settings);

 private:
  QUndoStack steps_;
};

}  // namespace gx::ui
