#pragma once

#include <QUndoStack>

#include "ui/session/choices.h"

namespace gx::ui {

/// Undo and redo for every experiment's settings. Quick changes to the same parameters, as from a slider,
/// make one step.
class History : public QUndoStack {
 public:
  explicit History(Choices& choices);
};

}  // namespace gx::ui
