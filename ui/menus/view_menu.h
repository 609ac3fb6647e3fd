#pragma once

#include <QMenu>

#include "ui/lessons/presentation.h"

class QActionGroup;

namespace gx::ui {

/// Chooses the theme, and switches presenter mode on and off.
class ViewMenu : public QMenu {
  Q_OBJECT

 public:
  ViewMenu(Presentation& presentation, QWidget* window);

  /// What `resume` would apply, so that the window need be styled only once.
  static const Theme& first_theme(const QString& folder);
  /// Restores the choice of theme from `folder`, keeps it there, and starts to follow the desktop.
  void resume(const QString& folder);
  void follow_desktop(bool dark);

 private:
  void apply();

  const Presentation& presentation_;
  QActionGroup* themes_;
  QString folder_;
  bool desktop_is_dark_ = false;
};

}  // namespace gx::ui
