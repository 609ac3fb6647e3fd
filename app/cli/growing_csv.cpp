#include "app/cli/growing_csv.h"

#include <QFileInfo>

#include "app/cli/terminal.h"
#include "compute/core/errors.h"
#include "ui/files/save_file.h"

namespace gx::app {
namespace {

/// All of the rows, or none.
bool append(const std::string& path, const std::string& rows) {
  QFile file(QString::fromStdString(path));
  if (!file.open(QIODevice::Append | QIODevice::ExistingOnly | QIODevice::Unbuffered)) return false;
  const qint64 length = file.size();
  if (file.write(rows.data(), std::ssize(rows)) == std::ssize(rows)) return true;
  file.resize(length);
  return false;
}

}  // namespace

// A link is followed now, since one such as /dev/stdout leads nowhere once its file has been replaced.
GrowingCsv::GrowingCsv(std::string path, Format format) : path_(std::move(path)), format_(format) {
  const QFileInfo file(QString::fromStdString(path_));
  if (file.isSymLink() && file.isFile()) path_ = file.canonicalFilePath().toStdString();
}

void GrowingCsv::add(const SharedRecord& record) try {
  records_.push_back(record);
  if (ui::is_stream(path_)) up_to_date_ = false;
  if (up_to_date_) write(record);
} catch (const InputError& error) {
  up_to_date_ = false;
  say(stderr, error.what() + std::string("; it will be tried again at the end"));
}

// Set after the founders, a record gets the file's columns. Only if it changes the header is all written
// anew.
void GrowingCsv::write(const SharedRecord& record) {
  Records together = founders_;
  together.push_back(record);
  const std::string text = format_(together);
  if (!founders_.empty() && text.starts_with(founders_text_) &&
      append(path_, text.substr(founders_text_.size())))
    return;
  ui::save_file(path_, format_(records_));
  founders_ = std::move(together);
  founders_text_ = text;
}

void GrowingCsv::finish() const {
  if (!up_to_date_) ui::save_file(path_, format_(records_));
}

}  // namespace gx::app
