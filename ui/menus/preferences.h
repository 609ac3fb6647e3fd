#pragma once

#include <QSettings>

namespace gx::ui {

/// What belongs to the user and not to a workspace: the recent files, the theme and the welcome.
inline QSettings preferences_in(const QString& folder) {
  return {folder + "/preferences.ini", QSettings::IniFormat};
}

}  // namespace gx::ui
