#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/rig.h"

namespace gx::test {

/// What `trace --json` gives.
struct Trace {
  explicit Trace(const QString& path, const QString& options = {})
      : finished(run_program(QString("trace \"%1\" --json %2").arg(path, options))),
        json(finished.json().object()),
        printed(json["stdout"].toString()) {
    for (const auto& each : json["findings"].toArray()) {
      const QJsonObject finding = each.toObject();
      findings << QString("%1 %2 %3")
                      .arg(finding["severity"].toString(), finding["kind"].toString())
                      .arg(finding["line"].toInt());
      messages += finding["message"].toString() + '\n';
    }
  }

  static Trace of(const QByteArray& source, const QString& options = {}) {
    return Trace(scratch_file("program.cu", source), options);
  }

  [[nodiscard]] QJsonObject launch(int index) const {
    return json["launches"].toArray().at(index).toObject();
  }

  Finished finished;
  QJsonObject json;
  QString printed;
  /// Such as "error race 12".
  QStringList findings;
  QString messages;
};

}  // namespace gx::test
