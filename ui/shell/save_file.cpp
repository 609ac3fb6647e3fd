#include "ui/shell/save_file.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <cstdio>

#include "compute/core/errors.h"

namespace gx::ui {
namespace {

InputError cannot_write(const std::string& path, const QString& reason) {
  return InputError("cannot write " + (path == "-" ? "standard output" : path) + ": " + reason.toStdString());
}

void write_to(QFileDevice& file, const std::string& path, const std::function<void(const Sink&)>& write) {
  write([&](std::string_view bytes) {
    const std::span piece(bytes);
    if (file.write(piece.data(), std::ssize(piece)) != std::ssize(piece))
      throw cannot_write(path, file.errorString());
  });
  if (!file.flush()) throw cannot_write(path, file.errorString());
}

}  // namespace

void require_writable(const std::string& path) {
  if (path == "-") return;
  const QFileInfo file(QString::fromStdString(path));
  const QFileInfo folder(file.absolutePath());
  if (path.empty() || file.isDir()) throw cannot_write(path, "it is a folder; give a file's name");
  if (!folder.isDir()) throw cannot_write(path, "there is no folder " + folder.filePath());
  if (!(file.exists() ? file : folder).isWritable()) throw cannot_write(path, "permission denied");
}

void save_file(const std::string& path, const std::function<void(const Sink&)>& write) {
  require_writable(path);
  const QFileInfo target(QString::fromStdString(path));
  // A pipe or a device is written as it is: replacing it with a finished file would destroy it.
  if (path == "-" || (target.exists() && !target.isFile())) {
    QFile stream(target.filePath());
    const bool opened =
        path == "-" ? stream.open(stdout, QIODevice::WriteOnly) : stream.open(QIODevice::WriteOnly);
    if (!opened) throw cannot_write(path, stream.errorString());
    return write_to(stream, path, write);
  }
  QSaveFile file(target.filePath());
  if (!file.open(QIODevice::WriteOnly)) throw cannot_write(path, file.errorString());
  write_to(file, path, write);
  if (!file.commit()) throw cannot_write(path, file.errorString());
}

void save_file(const std::string& path, std::string_view bytes) {
  save_file(path, [bytes](const Sink& sink) { sink(bytes); });
}

}  // namespace gx::ui
