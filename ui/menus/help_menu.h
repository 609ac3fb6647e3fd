#pragma once

#include <QMenu>

namespace gx::ui {

/// The list of `window`'s shortcuts, and the About box.
QMenu* make_help_menu(QWidget* window);

}  // namespace gx::ui
