#pragma once

#include <QString>

namespace gx::ui {

/// With "�" for each character that XML forbids or that a terminal would obey. Tabs and line ends stay.
QString printable(QString text);

}  // namespace gx::ui
