// What a click on a figure can ask of the window.
#pragma once

#include <QRectF>
#include <QString>

#include <functional>
#include <variant>

#include "compute/core/parameters.h"
#include "compute/core/simulation.h"

namespace gx::ui {

/// Becomes the viewpoint's choice.
struct Choose {
  Index choice = 0;
};

/// Hides a series, or shows it again.
struct Toggle {
  QString series;
};

struct Copy {
  QString text;
};

/// An empty value removes a setting.
struct Change {
  Settings settings;
};

/// Opens a field over `area`. What is typed there makes a change.
struct Type {
  QRectF area;
  QString text;
  std::function<Change(const QString&)> change;
};

/// What the user has picked inside a simulated block. As an action, it becomes the viewpoint's.
struct Probe {
  struct Cell {
    std::size_t memory = 0;
    Index index = 0;
  };

  int thread = 0;
  /// The line under the editor's cursor, or 0. It stands in for a moment or an access that is unset.
  int line = 0;
  std::optional<Index> moment;
  /// Among a replay's.
  std::optional<std::size_t> access;
  std::optional<Cell> cell;
};

/// Asks for a run that shows another kernel beside this one.
struct Rival {
  std::string kernel;
};

/// A Focus asks for a run that records another block.
using Action = std::variant<Choose, Toggle, Copy, Change, Type, Probe, Focus, Rival>;

}  // namespace gx::ui
