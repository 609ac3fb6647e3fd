#pragma once

#include <QWidget>

#include "ui/drawing/theme.h"

namespace gx::ui {

/// Restyles every widget of the program. A zoom above 1 enlarges them, and is taken to mean a projector.
void apply_theme(const Theme& theme, double zoom = 1);
const Theme& current_theme();
double current_zoom();

/// Keeps a tooltip from taking users' text for markup.
QString as_plain_tip(const QString& text);

/// Gives a widget one of the roles of resources/style.qss.
void set_role(QWidget& widget, const char* role);

/// Gives an object the name that the tests and the style sheet know it by.
template <class Object>
Object* named(const QString& name, Object* object) {
  object->setObjectName(name);
  return object;
}

template <class Widget, class... Arguments>
Widget* make_widget(const char* role, Arguments&&... arguments) {
  auto* widget = new Widget(std::forward<Arguments>(arguments)...);
  set_role(*widget, role);
  return widget;
}

}  // namespace gx::ui
