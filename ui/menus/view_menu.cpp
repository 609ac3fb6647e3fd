#include "ui/menus/view_menu.h"

#include <QActionGroup>
#include <QScreen>

#include "ui/menus/preferences.h"
#include "ui/widgets/desktop_scheme.h"
#include "ui/widgets/style.h"

namespace gx::ui {
namespace {

const Theme& theme_for(const QString& choice, bool desktop_is_dark) {
  return choice == "dark" || (choice != "light" && desktop_is_dark) ? dark_theme() : light_theme();
}

}  // namespace

ViewMenu::ViewMenu(Presentation& presentation, QWidget* window)
    : QMenu(tr("&View"), window),
      presentation_(presentation),
      themes_(new QActionGroup(this)),
      desktop_is_dark_(current_theme().dark) {
  QAction* presenter = named("presenter", addAction(tr("&Presenter mode"), Qt::Key_F5, &presentation,
                                                    &Presentation::set_presenting));
  presenter->setCheckable(true);
  connect(&presentation, &Presentation::presenting_changed, presenter, &QAction::setChecked);
  connect(&presentation, &Presentation::presenting_changed, this, &ViewMenu::apply);
  addSeparator();
  for (const auto& [name, label] : {std::pair("system", tr("Theme of the &system")),
                                    {"light", tr("&Light theme")},
                                    {"dark", tr("&Dark theme")}}) {
    themes_->addAction(named(name, addAction(label)))->setCheckable(true);
  }
  themes_->actions().front()->setChecked(true);
  addAction(tr("S&witch light and dark"), Qt::CTRL | Qt::Key_D, this, [this] {
    findChild<QAction*>(current_theme().dark ? "light" : "dark")->trigger();
  })->setObjectName("switch_theme");
  connect(themes_, &QActionGroup::triggered, this, [this](const QAction* theme) {
    if (!folder_.isEmpty()) preferences_in(folder_).setValue("theme", theme->objectName());
    apply();
  });
}

const Theme& ViewMenu::first_theme(const QString& folder) {
  return theme_for(preferences_in(folder).value("theme").toString(), DesktopScheme::palette_is_dark());
}

void ViewMenu::resume(const QString& folder) {
  folder_ = folder;
  for (QAction* theme : themes_->actions()) {
    if (theme->objectName() == preferences_in(folder).value("theme")) theme->setChecked(true);
  }
  follow_desktop(DesktopScheme::palette_is_dark());
  // Without an address, D-Bus would try to start a bus.
  if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) return;
  connect(new DesktopScheme(QDBusConnection::sessionBus(), this), &DesktopScheme::changed, this,
          &ViewMenu::follow_desktop);
}

void ViewMenu::follow_desktop(bool dark) {
  desktop_is_dark_ = dark;
  apply();
}

// Type takes the same share of every screen.
void ViewMenu::apply() {
  const QSizeF screen = parentWidget()->screen()->size();
  const double zoom = 1.4 * std::max(0.8, std::min(screen.width() / 1280, screen.height() / 720));
  apply_theme(theme_for(themes_->checkedAction()->objectName(), desktop_is_dark_),
              presentation_.presenting() ? zoom : 1);
}

}  // namespace gx::ui
