#pragma once

#include <QDBusConnection>
#include <QDBusVariant>

namespace gx::ui {

/// Whether the desktop is dark, as its settings portal says now and whenever that changes.
class DesktopScheme : public QObject {
  Q_OBJECT

 public:
  DesktopScheme(QDBusConnection bus, QObject* parent);

  /// From the colours that the desktop gave Qt, for one with no portal. The first call precedes any theme.
  static bool palette_is_dark();

 signals:
  void changed(bool dark);

 private slots:
  void take_setting(const QString& group, const QString& key, const QDBusVariant& value);
  void take_scheme(const QDBusVariant& value);
};

}  // namespace gx::ui
