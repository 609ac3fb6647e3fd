#include "ui/widgets/desktop_scheme.h"

#include <QDBusPendingReply>
#include <QGuiApplication>
#include <QPalette>

namespace gx::ui {
namespace {

constexpr const char* portal_path = "/org/freedesktop/portal/desktop";
constexpr const char* settings_interface = "org.freedesktop.portal.Settings";
constexpr const char* scheme_group = "org.freedesktop.appearance";
constexpr const char* scheme_key = "color-scheme";

}  // namespace

DesktopScheme::DesktopScheme(QDBusConnection bus, QObject* parent) : QObject(parent) {
  qRegisterMetaType<QDBusVariant>();  // the slot is matched by its types' names
  bus.connect({}, portal_path, settings_interface, "SettingChanged", this,
              SLOT(take_setting(QString, QString, QDBusVariant)));
  QDBusMessage question = QDBusMessage::createMethodCall("org.freedesktop.portal.Desktop", portal_path,
                                                         settings_interface, "Read");
  const QDBusPendingReply<QDBusVariant> answer = bus.asyncCall(question << scheme_group << scheme_key);
  connect(new QDBusPendingCallWatcher(answer, this), &QDBusPendingCallWatcher::finished, this,
          [this, answer] {
            if (answer.isValid()) take_scheme(answer.value());
          });
}

bool DesktopScheme::palette_is_dark() {
  static const bool dark = QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
  return dark;
}

void DesktopScheme::take_setting(const QString& group, const QString& key, const QDBusVariant& value) {
  if (group == scheme_group && key == scheme_key) take_scheme(value);
}

// 1 is dark and 2 light. GNOME gives 0, "no preference", for light. Read wraps its answer twice.
void DesktopScheme::take_scheme(const QDBusVariant& value) {
  const QVariant inner = value.variant();
  emit changed((inner.canConvert<QDBusVariant>() ? inner.value<QDBusVariant>().variant() : inner).toUInt() ==
               1);
}

}  // namespace gx::ui
