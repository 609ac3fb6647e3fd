#pragma once

#include <QWidget>

#include "ui/session/connection.h"

namespace gx::ui {

/// Asks how to reach another machine. The answer is kept among the preferences in `folder`, for the next
/// time.
void ask_to_connect(Connection& connection, const QString& folder, QWidget* window);

}  // namespace gx::ui
