#pragma once

#include <QByteArray>
#include <QString>

namespace gx::test {

/// A path in a folder that lasts as long as the test program.
QString scratch_path(const QString& name);
/// Writes a file there, and returns its path.
QString scratch_file(const QString& name, const QByteArray& bytes);
/// Empty if there is no such file.
QByteArray contents_of(const QString& path);

}  // namespace gx::test
