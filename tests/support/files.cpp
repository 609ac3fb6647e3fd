#include "tests/support/files.h"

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

}  // namespace gx::test
