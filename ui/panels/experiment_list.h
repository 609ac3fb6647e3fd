#pragma once

#include <QListWidget>

#include "ui/session/choices.h"

namespace gx::ui {

/// The left of the window: the experiments, under their labs' names.
class ExperimentList : public QListWidget {
 public:
  explicit ExperimentList(Choices& choices);
};

}  // namespace gx::ui
