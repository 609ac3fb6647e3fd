// What a click on a figure can ask of the window.
#pragma once

#include <QRectF>
#include <QString>

#include <functional>
#include <variant>

#include "compute/core/parameters.h"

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

using Action = std::variant<Choose, Toggle, Copy, Change, Type>;

}  // namespace gx::ui
