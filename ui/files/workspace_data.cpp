// Moves the data files that settings name into a workspace and out again.
#include <fmt/format.h>

#include <QCryptographicHash>
#include <QDir>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/text/files.h"
#include "ui/drawing/canvas.h"
#include "ui/files/save_file.h"
#include "ui/files/workspace.h"

namespace gx::ui {
namespace {

constexpr qint64 most_data_bytes = qint64{1} << 28;

/// Calls `use` for each setting that names a file, and puts the path that it returns in its place.
void replace_paths(
    Workspace& workspace,
    const std::function<QString(Workspace::Entry&, const std::string& parameter, const QFileInfo&)>& use) {
  for (auto& [experiment, entry] : workspace.entries) {
    for (auto& [parameter, text] : entry.settings) {
      const auto named = named_file(text);
      if (!named) continue;
      try {
        text = named->mark + use(entry, parameter, QFileInfo(qt(named->path))).toStdString();
      } catch (const InputError& error) {
        throw InputError(fmt::format("{} in {}: {}", parameter, experiment, error.what()));
      }
    }
  }
}

/// A path would tell others of this user's files, or bring a reader's own file into their next save.
void disown(Workspace& workspace) {
  for (Draft& draft : workspace.drafts) {
    draft.path.clear();
    draft.is_saved = draft.is_trusted = false;
  }
  std::erase_if(workspace.bookmark.own_settings, [](const auto& own) {
    return std::ranges::any_of(own.second.settings,
                               [](const auto& setting) { return named_file(setting.second).has_value(); });
  });
}

}  // namespace

Workspace with_data(Workspace workspace) {
  disown(workspace);
  qint64 total = 0;
  replace_paths(workspace, [&](Workspace::Entry& entry, const std::string& parameter, const QFileInfo& file) {
    if (!file.isFile()) throw InputError("there is no file " + file.filePath().toStdString());
    total += file.size();
    if (total > most_data_bytes)
      throw InputError("a workspace holds up to " + format_bytes(most_data_bytes) + " of data files");
    entry.files[parameter] = QByteArray::fromStdString(read_file(file.absoluteFilePath().toStdString()));
    return file.fileName();
  });
  return workspace;
}

Workspace with_data_in(Workspace workspace, const QString& folder) {
  disown(workspace);
  replace_paths(workspace, [&](Workspace::Entry& entry, const std::string& parameter, const QFileInfo& file) {
    // Otherwise somebody else's workspace could pull in a file of this user's.
    const auto held = entry.files.extract(parameter);
    if (!held) throw InputError("the workspace does not hold the file that it names");
    const QByteArray& bytes = held.mapped();
    const QDir place(folder + "/" +
                     QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(16));
    place.mkpath(".");
    QString path = place.filePath(file.fileName());
    save_file(path.toStdString(), std::string_view(bytes.constData(), bytes.size()));
    return path;
  });
  return workspace;
}

}  // namespace gx::ui
