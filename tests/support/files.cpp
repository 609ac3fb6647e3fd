#include "tests/support/files.h"

#include <QDirIterator>
#include <QFile>
#include <QTemporaryDir>

#include <stdexcept>

namespace gx::test {

QString scratch_path(const QString& name) {
  static const QTemporaryDir folder;
  return folder.filePath(name);
}

QString scratch_file(const QString& name, const QByteArray& bytes) {
  QFile file(scratch_path(name));
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
    throw std::runtime_error("cannot write a scratch file");
  return file.fileName();
}

QByteArray contents_of(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

FileStamps stamps_in(const QString& folder) {
  FileStamps stamps;
  for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
    const QFileInfo file = files.nextFileInfo();
    stamps[file.filePath()] = file.lastModified();
  }
  return stamps;
}

qint64 bytes_written_since(const FileStamps& before, const QString& folder) {
  qint64 bytes = 0;
  for (const auto& [path, time] : stamps_in(folder)) {
    if (!before.contains(path) || before.at(path) != time) bytes += QFileInfo(path).size();
  }
  return bytes;
}

}  // namespace gx::test
