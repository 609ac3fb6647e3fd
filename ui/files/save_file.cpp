#include "ui/files/save_file.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "compute/core/errors.h"

namespace gx::ui {
namespace {

/// Whatever was reading a pipe has closed it, as `head` does once it has enough.
struct ReaderLeft : std::exception {};

InputError cannot_write(const std::string& path, const std::string& reason) {
  return InputError("cannot write " + (path == "-" ? "standard output" : path) + ": " + reason);
}

/// The reason comes from errno, since Qt's own is often "Unknown error".
void require(bool succeeded, const std::string& path) {
  if (succeeded) return;
  const int cause = errno;
  if (cause == EPIPE) throw ReaderLeft();
  const std::string reason = std::generic_category().message(cause);
  throw cannot_write(path, cause == ENOSPC ? "the disk is full (" + reason + ")" : reason);
}

void write_to(QFileDevice& file, const std::string& path, const std::function<void(const Sink&)>& write) {
  write([&](std::string_view bytes) {
    const std::span piece(bytes);
    require(file.write(piece.data(), std::ssize(piece)) == std::ssize(piece), path);
  });
  require(file.flush(), path);
}

void write_stream(const std::string& path, const std::function<void(const Sink&)>& write) try {
  QFile stream(QString::fromStdString(path));
  require(path == "-" ? stream.open(stdout, QIODevice::WriteOnly) : stream.open(QIODevice::WriteOnly), path);
  write_to(stream, path, write);
} catch (const ReaderLeft&) {
  return;
}

void require_place(const std::string& path) {
  if (path == "-") return;
  const QFileInfo file(QString::fromStdString(path));
  const QFileInfo folder(file.absolutePath());
  if (path.empty() || file.isDir()) throw cannot_write(path, "it is a folder; give a file's name");
  if (!folder.isDir()) throw cannot_write(path, "there is no folder " + folder.filePath().toStdString());
  if (!(file.exists() ? file : folder).isWritable()) throw cannot_write(path, "permission denied");
}

}  // namespace

bool is_stream(const std::string& path) {
  const QFileInfo target(QString::fromStdString(path));
  return path == "-" || (target.exists() && !target.isFile());
}

void require_writable(const std::string& path) {
  require_place(path);
  if (is_stream(path)) return;
  // A file is replaced by a new one beside it, which its folder may not allow. This one is thrown away.
  QSaveFile trial(QString::fromStdString(path));
  if (trial.open(QIODevice::WriteOnly)) return;
  throw cannot_write(path, "its folder takes no new file (" + trial.errorString().toStdString() + ")");
}

void save_file(const std::string& path, const std::function<void(const Sink&)>& write) {
  require_place(path);
  if (is_stream(path)) return write_stream(path, write);
  QSaveFile file(QString::fromStdString(path));
  require(file.open(QIODevice::WriteOnly), path);
  write_to(file, path, write);
  if (!file.commit()) throw cannot_write(path, file.errorString().toStdString());
}

void save_file(const std::string& path, std::string_view bytes) {
  save_file(path, [bytes](const Sink& sink) { sink(bytes); });
}

}  // namespace gx::ui
