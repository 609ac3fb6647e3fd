#pragma once

#include <QSettings>

namespace gx::ui {

/// What belongs to the user and not to a workspace: recent files, the theme, and finished lessons.
inline QSettings preferences_in(const QString& folder) {
  return {folder + "/preferences.ini", QSettings::IniFormat};
}

}  // namespace gx::ui
