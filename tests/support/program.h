#pragma once

#include <QJsonDocument>
#include <QMap>
#include <QString>

namespace gx::test {

struct Finished {
  /// -1 after a crash.
  int status = -1;
  QByteArray out;
  QString errors;

  [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out); }
};

QString program_path();
/// Runs the built gpu-explorer with no display, in the scratch folder. Double quotes group words.
Finished run_program(const QString& command_line, const QMap<QString, QString>& environment = {});

}  // namespace gx::test
