#include "tests/support/program.h"

#include <QCoreApplication>
#include <QProcess>

#include "tests/support/files.h"

namespace gx::test {

QString program_path() { return QCoreApplication::applicationDirPath() + "/../gpu-explorer"; }

Finished run_program(const QString& command_line, const QMap<QString, QString>& environment) {
  QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) variables.remove(name);
  for (auto entry = environment.begin(); entry != environment.end(); ++entry)
    variables.insert(entry.key(), entry.value());

  QProcess process;
  process.setProcessEnvironment(variables);
  process.setWorkingDirectory(scratch_path({}));
  process.start(program_path(), QProcess::splitCommand(command_line));
  process.closeWriteChannel();
  const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

}  // namespace gx::test
