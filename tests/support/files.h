#pragma once

#include <QByteArray>
#include <QDateTime>
#include <QString>

#include <map>

namespace gx::test {

/// A path in a folder that lasts as long as the test program.
QString scratch_path(const QString& name);
/// Writes a file there, and returns its path.
QString scratch_file(const QString& name, const QByteArray& bytes);
/// Empty if there is no such file.
QByteArray contents_of(const QString& path);

/// By path, when each file under a folder was last written.
using FileStamps = std::map<QString, QDateTime>;
FileStamps stamps_in(const QString& folder);
/// The sizes of the files that are new or have been written again.
qint64 bytes_written_since(const FileStamps& before, const QString& folder);

}  // namespace gx::test
