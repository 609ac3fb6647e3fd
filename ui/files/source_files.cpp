#include "ui/files/source_files.h"

#include <QFileInfo>

#include "compute/core/errors.h"
#include "compute/programs/headers.h"
#include "compute/users/user_kernel.h"
#include "ui/files/save_file.h"
#include "ui/session/writing.h"

namespace gx::ui {

SourceFiles::SourceFiles(Session& session, QObject* parent)
    : QObject(parent), session_(session), drafts_(session.choices.drafts()) {
  settling_.setSingleShot(true);
  settling_.setInterval(100);
  connect(&settling_, &QTimer::timeout, this, &SourceFiles::reload_all);
  // Many editors put a new file in the old one's place, which only its folder shows.
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settling_, qOverload<>(&QTimer::start));
  connect(&drafts_, &Drafts::file_changed, this, &SourceFiles::watch);
  for (const auto signal : {&Drafts::changed, &Drafts::edited})
    connect(&drafts_, signal, &settling_, qOverload<>(&QTimer::start));
}

void SourceFiles::open(const QString& path) try {
  Choices& choices = session_.choices;
  if (choices.inventory().devices.empty()) {
    connect(
        &choices, &Choices::inventory_changed, this, [this, path] { open(path); },
        Qt::ConnectionType(Qt::SingleShotConnection | Qt::QueuedConnection));
    return;
  }
  const std::string file = QFileInfo(path).absoluteFilePath().toStdString();
  if (path.endsWith(".exercise")) return open_exercise(choices, exercise_starter(file));
  if (const auto known = std::ranges::find(drafts_.all(), file, &Draft::path); known != drafts_.all().end())
    return open_draft(choices, std::string(known->source.name));
  const Program source = read_program(file);
  texts_on_disk_[file] = source.text();
  const std::string experiment =
      is_whole_program(source) ? "" : experiment_of(source, choices.experiments(), choices.experiment()).name;
  open_draft(choices, drafts_.add({experiment, source, file, true, true}));
} catch (const InputError& error) {
  emit session_.messages.warned(tr("The file was not opened"), qt(error.what()));
}

void SourceFiles::save(const std::string& name, const QString& path) try {
  if (drafts_.find(name) == nullptr) return;
  const std::string file = QFileInfo(path).absoluteFilePath().toStdString();
  save_file(file, drafts_.find(name)->source.text());
  texts_on_disk_[file] = drafts_.find(name)->source.text();
  if (const auto other = std::ranges::find(drafts_.all(), file, &Draft::path);
      other != drafts_.all().end() && other->source.name != name)
    drafts_.set_file(other->source.name, {}, false);
  drafts_.set_file(name, file, true);
  emit session_.messages.noted(tr("Saved %1").arg(path));
} catch (const InputError& error) {
  emit session_.messages.warned(tr("The file was not saved"), qt(error.what()));
}

void SourceFiles::watch() {
  const QStringList watched = watcher_.files() + watcher_.directories();
  for (const Draft& draft : drafts_.all()) {
    if (draft.path.empty()) continue;
    const QString folder = QFileInfo(qt(draft.path)).path();
    QStringList paths{qt(draft.path), folder};
    for (const auto& [name, text] : draft.source.files) paths << folder + "/" + qt(name);
    paths.removeIf([&](const QString& path) { return watched.contains(path) || !QFileInfo::exists(path); });
    if (!paths.isEmpty()) watcher_.addPaths(paths);
  }
}

void SourceFiles::reload_all() {
  for (const Draft& draft : std::vector(drafts_.all())) {
    if (draft.path.empty()) continue;
    try {
      QFileInfo(qt(draft.path)).isFile() ? reload(draft)
                                         : drafts_.set_file(draft.source.name, draft.path, false);
    } catch (const InputError& error) {
      emit session_.messages.noted(qt(error.what()));
    }
  }
  watch();
}

void SourceFiles::reload(const Draft& draft) {
  const std::string& name = draft.source.name;
  Program fresh = draft.source;
  // Edits that were kept from an earlier start stand until the file next changes.
  const std::string on_disk = read_source(draft.path);
  std::string& known =
      texts_on_disk_.try_emplace(draft.path, draft.is_saved ? fresh.text() : on_disk).first->second;
  if (std::exchange(known, on_disk) != on_disk) {
    fresh.files.at(name) = on_disk;
    const bool differs = fresh.text() != draft.source.text();
    const QString kept = differs && !draft.is_saved
                             ? qt(drafts_.add({draft.experiment, draft.source, {}, false, draft.is_trusted}))
                             : QString();
    drafts_.set_file(name, draft.path, true);
    if (differs)
      emit session_.messages.noted(tr("Reloaded %1").arg(qt(name)) +
                                   (kept.isEmpty() ? "" : tr(". Your edits are in %1").arg(kept)));
  }
  fresh = with_headers(fresh, draft.path);
  if (fresh != draft.source) drafts_.change(name, [&](Draft& each) { each.source = fresh; });
}

}  // namespace gx::ui
